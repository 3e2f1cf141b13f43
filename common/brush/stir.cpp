#include "common/brush/stir.hpp"

#include <cstdlib>

#include "common/brush/spans.hpp"

namespace sandlot {

void Stir::apply(const Target& target) const {
  const Canvas canvas = target.canvas;
  World& world = canvas.world();
  const Ruleset& rules = world.rules();

  const Point by = to - from;
  if (by == Point{}) return;
  // A cell a tick is two and a half units of speed. A flick that is too fast keeps its direction.
  const int longest = std::max({std::abs(by.x), std::abs(by.y), max_cells_per_tick});
  const Point speed{by.x * max_speed / longest, by.y * max_speed / longest};
  const Dice dice(world.tick(), world.seed());
  for (const auto [y, left, right] : spans_of_stroke(world.size(), {.radius = radius}, from, to)) {
    for (Point p{left, y}; p.x <= right; ++p.x) {
      const Index at = world.layout().index(p);
      const Material material = world.material(at);
      if (material == Material::empty || rules.is_solid(material) || !canvas.allows(at)) continue;
      Luck luck = dice.luck(at, Purpose::paint);
      // Grains are scooped up a little, or they would only grind on those ahead.
      const int lift = rules.is_powder(material) ? luck.between(0, std::abs(speed.x) * 2 / 3) : 0;
      const int scatter = luck.between(-1, 1);
      world.put_state(at, world.state(at).at_speeds(speed.x + scatter, speed.y - lift));
    }
  }
}

}  // namespace sandlot
