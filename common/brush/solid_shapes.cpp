#include "common/brush/solid_shapes.hpp"

#include "common/passes/step_context.hpp"

namespace sandlot {

Joined joined_to(Canvas canvas, const Pieces& pieces, Index first, bool alike, Rect cut) {
  const World& world = canvas.world();
  const Ruleset& rules = world.rules();
  Bitmap seen(world.layout());
  seen.set(first);
  Joined joined{{first}};
  for (size_t next = 0;
       next < joined.cells.size() && !joined.is_too_large() && (alike || !joined.anchored);
       ++next) {
    for (const Point by : around) {
      const Index at = joined.cells[next] + by.x + by.y * world.stride();
      if (!cut.empty() && cut.contains(world.layout().point(at))) continue;
      const Material there = world.material(at);
      joined.anchored = joined.anchored || rules.spec(there).strength == unbreakable;
      const bool belongs =
          alike ? there == world.material(first) : rules.sets().structural.contains(there);
      if (!belongs || seen.test(at) || pieces.holds(at)) continue;
      if (canvas.closed() != nullptr && canvas.closed()->contains(at)) {
        joined.anchored = true;
        continue;
      }
      seen.set(at);
      joined.cells.push_back(at);
    }
  }
  return joined;
}

std::vector<Index> shape_at(Canvas canvas, const Pieces& pieces, Index first) {
  Joined joined = joined_to(canvas, pieces, first, false);
  if (joined.anchored || joined.is_too_large()) joined = joined_to(canvas, pieces, first, true);
  return joined.is_too_large() ? std::vector<Index>() : std::move(joined.cells);
}

std::vector<Index> plank_on_a_post(Canvas canvas, const Pieces& pieces, Point& hub) {
  constexpr int max_plank_thickness = 32;
  const World& world = canvas.world();
  const auto is_fixed = [&](Point p) {
    const Index at = world.layout().index(p);
    return world.layout().contains(p) &&
           world.rules().sets().structural.contains(world.material(at)) && !pieces.holds(at);
  };
  const auto row_at = [&](int y) {
    Rect row{hub.x, y, hub.x, y + 1};
    while (is_fixed({row.right, y})) ++row.right;
    while (!row.empty() && is_fixed({row.left - 1, y})) --row.left;
    return row;
  };
  int y = hub.y;
  while (y > hub.y - hand_reach && is_fixed({hub.x, y - 1})) --y;
  // The post begins where the rows, going down, have become narrow and get no narrower.
  for (int widest = 0; y < hub.y + max_plank_thickness; ++y) {
    const Rect row = row_at(y);
    if (row.empty()) break;
    widest = std::max(widest, row.width());
    if (3 * row.width() > widest || row_at(y + 1).width() < row.width()) continue;
    const Point in_plank{hub.x, std::min(hub.y, y - 1)};
    const Index first = world.layout().index(in_plank);
    const Joined whole = joined_to(canvas, pieces, first, false);
    Joined plank = joined_to(canvas, pieces, first, false, row);
    if (!(whole.anchored || whole.is_too_large()) || plank.anchored || plank.is_too_large() ||
        !canvas.allows(first))
      break;
    hub = in_plank;
    return std::move(plank.cells);
  }
  return {};
}

}  // namespace sandlot
