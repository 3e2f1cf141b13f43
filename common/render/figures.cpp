#include "common/render/figures.hpp"

#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {

void Figures::lift(const World& world, Bitmap& dirty) {
  const MaterialSet& figured = world.rules().sets().figured;
  const auto look_at = [&](Strip strip) {
    owners_->assign(strip, cells_in_set(world, strip, figured));
  };
  if (!world.holds_any(figured)) {
    owners_.reset();
  } else if (owners_) {
    dirty.for_each_strip([&](Strip strip, uint64_t) { look_at(strip); });
  } else {
    owners_.emplace(layout_);
    for (int y = 0; y < layout_.height(); ++y) {
      for (int column = 0; column < layout_.columns(); ++column) look_at(layout_.strip(column, y));
    }
  }
  if (!dirty.any()) return;
  for (const Index at : std::exchange(covered_, {})) dirty.set(at);
}

void Figures::draw(const World& world, Layer& layer) {
  if (!owners_ || !covered_.empty()) return;
  const auto draw_one = [&](Index owner) {
    const MaterialSpec& s = world.rules().spec(world.material(owner));
    const auto rows = static_cast<int>(std::count(s.figure.begin(), s.figure.end(), ' '));
    const int width = (static_cast<int>(s.figure.size()) - rows) / (rows + 1);
    const int facing = world.state(owner).shade % 2 * 2 - 1;
    Point by{-width / 2, -rows};
    for (const char mark : s.figure) {
      const Point p = layout_.point(owner) + Point{by.x * facing, by.y};
      by = mark == ' ' ? Point{-width / 2, by.y + 1} : Point{by.x + 1, by.y};
      if (mark < 'a' || !layout_.contains(p) ||
          world.cell(p).material == world.rules().named().wall)
        continue;
      layer.put(p, from_rgb(s.colours[mark - 'a']), Matter::powder);
      covered_.push_back(layout_.index(p));
    }
  };
  owners_->for_each_strip([&](Strip strip, uint64_t cells) {
    for_each_bit(cells, [&](int bit) { draw_one(first_cell(strip) + bit); });
  });
}

}  // namespace sandlot
