#include "common/sim/sideways.hpp"

#include "common/sim/falling.hpp"

namespace sandlot {
namespace {

// The way down a slope is through the cell beside, so nothing slips between two corners.
bool can_slide(const Step& step, Index at, Material material, int side) {
  const Index to = step.below(at) + side;
  const Material there = step.world.material(to);
  return yields_to(there, material) && yields_to(step.world.material(at + side), material) &&
         (there == Material::empty || !step.world.moved().test(to));
}

// Some grains of a steep powder hold on unless another presses on them. The shade picks which.
bool grips(const Step& step, Index at, Material material, State state) {
  return state.shade % 4 < spec(material).grip && !is_powder(step.world.material(step.above(at)));
}

Reach slide(const Step& step, Index at) {
  World& world = step.world;
  const Material material = world.material(at);
  const Index under = step.below(at);
  // Only something that moved in this tick is in its way: it will go straight down in the next.
  if (is_airy(world.material(under)) || sinks_through(material, world.material(under))) return 0;

  State state = world.state(at);
  state.fall = static_cast<int8_t>(std::min<int>(state.fall, speed_allowed_by(world.state(under))));
  const bool left = can_slide(step, at, material, -1);
  const bool right = can_slide(step, at, material, 1);
  if ((left || right) && !grips(step, at, material, state)) {
    Luck luck = step.dice.luck(at, Purpose::sideways);
    const int side = left && right ? luck.side() : (left ? -1 : 1);
    if (luck.chance(spec(material).flow * spec(world.material(under + side)).flow)) {
      if (luck.chance(spec(material).roll)) state.drift = clamp_speed(side * 4);
      world.move(at, under + side, state);
      return 2;
    }
    world.keep_awake(at);
  }
  world.put_state(at, state);
  return 0;
}

}  // namespace

Reach move_sideways(const Step& step, Index at) {
  const Material material = step.world.material(at);
  if (!is_loose(material)) return 0;
  return step.world.state(at).flying() ? fly(step, at) : slide(step, at);
}

}  // namespace sandlot
