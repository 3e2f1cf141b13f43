#include "common/render/stress_picture.hpp"

namespace sandlot {
namespace {

constexpr std::array<uint32_t, 6> stops{0x2c5cc0, 0x30b890, 0xe8e040, 0xff9020, 0xff2828, 0xffffff};
constexpr int stress_per_stop = breaking_stress / 4;
// While the world moves.
constexpr Tick ticks_between_surveys = 6;

}  // namespace

Pixel stress_colour(int stress) {
  const int stop = std::min<int>(stress / stress_per_stop, stops.size() - 2);
  const int beyond = stress - stop * stress_per_stop;
  const int width = stress < breaking_stress ? stress_per_stop : 2 * breaking_stress;
  return blend(from_rgb(stops[stop]), from_rgb(stops[stop + 1]),
               std::min(beyond * 256 / width, 256));
}

Rect StressPicture::update(const Simulation& simulation, const Pixels& cells, Rect changed) {
  const World& world = simulation.world();
  if (changed.empty()) return changed;
  pixels_.resize(cells.data().size());
  if (std::abs(world.tick() - surveyed_at_) >= ticks_between_surveys ||
      world.tick() == surveyed_at_ || world.asleep() || members_.empty()) {
    surveyed_at_ = world.tick();
    members_ =
        members_of(world, simulation.pieces(), simulation.joints(), simulation.climate().gravity);
  }
  changed = changed.united(std::exchange(coloured_, {}));
  const int width = world.size().width;
  for (Point p{0, changed.top}; p.y < changed.bottom; ++p.y) {
    for (p.x = changed.left; p.x < changed.right; ++p.x)
      pixels_[p.y * width + p.x] = blend(cells.at(p), from_rgb(0x181c28), 150);
  }
  // A cell may be in a beam and in a wall, so the greater stresses are drawn last.
  for (const bool is_great : {false, true}) {
    for (const auto& [inward, sections, is_held] : members_) {
      for (const Section& section : sections) {
        if ((section.stress > breaking_stress / 10) != is_great) continue;
        Point p = section.face;
        for (int i = 0; i < section.thickness; ++i, p = p + inward) {
          if (!world.rules().is_solid(world.cell(p).material)) continue;
          pixels_[p.y * width + p.x] = stress_colour(section.stress);
          coloured_ = coloured_.united({p.x, p.y, p.x + 1, p.y + 1});
        }
      }
    }
  }
  return changed.united(coloured_);
}

}  // namespace sandlot
