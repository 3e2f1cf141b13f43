#include "common/passes/motion/sideways.hpp"

#include "common/passes/motion/falling.hpp"
#include "common/passes/motion/landing.hpp"
#include "common/passes/motion/slump.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int max_slide_cells = 5;
constexpr int max_pressed_slide_cells = 24;

// The way down a slope is through the cell beside, so nothing slips between two corners. With
// momentum, liquid that a current has carried still makes way for a grain.
bool can_slide(const StepContext& step, Index at, Material material, int side) {
  const Index to = step.below(at) + side;
  const Material there = step.world.material(to);
  return step.rules.yields_to(there, material) &&
         step.rules.yields_to(step.world.material(at + side), material) &&
         (there == Material::empty || !step.has_moved(to) ||
          (step.cushions != nullptr && step.cushions->contains(there) &&
           step.rules.is_powder(material)));
}

// Some grains of a steep powder hold on unless another presses on them. The shade picks which.
bool grips(const StepContext& step, Index at, Material material, State state) {
  const MaterialSpec& s = step.rules.spec(material);
  // Damp sand holds a wall, until water reaches it again.
  if (s.behaviour == Behaviour::wet && is_damp(state))
    return !step.touches(at, [&](Material m) { return step.rules.is_liquid(m); });
  // What has cohesion stays on its own kind until more presses on it.
  if (s.cohesion > 0 && step.world.material(step.below(at)) == material)
    return step.world.material(step.above(at)) != material;
  return state.shade % 4 < s.grip && !step.is_powder(step.above(at));
}

// How far a slide goes. On a clear slope, a grain that does not grip runs on for a few cells.
int run_down_slope(const StepContext& step, Index at, Material material, int side, Luck& luck) {
  if (step.rules.spec(material).flow.value < always.value) return 1;
  // One that others press on goes further, or a slope could not carry off what a brush pours on it.
  const bool pressed = step.rules.is_powder(material) && step.is_powder(step.above(at));
  const int most = pressed ? max_pressed_slide_cells : max_slide_cells;
  const int longest = luck.between(1, std::max(most * (4 - step.rules.spec(material).grip) / 4, 1));
  const World& world = step.world;
  const Material medium =
      step.rules.is_powder(material) ? world.material(step.below(at) + side) : Material::empty;
  const auto clear = [&](Index i) {
    return world.material(i) == medium && (medium == Material::empty || !step.has_moved(i));
  };
  int cells = 1;
  for (; cells < longest; ++cells) {
    const Index here = step.offset(at, {side * cells, cells});
    const Material under = world.material(step.below(here));
    if (step.rules.is_airy(under) || under == medium || !clear(here) || !clear(here + side) ||
        !clear(step.below(here) + side)) {
      break;
    }
  }
  return cells;
}

Reach slide(const StepContext& step, Index at) {
  World& world = step.world;
  const Material material = world.material(at);
  const Index under = step.below(at);
  // It could have fallen but for a cell that moved in this tick, and will fall in the next.
  if (step.is_airy(under) || step.rules.sinks_through(material, world.material(under))) return 0;

  State state = world.state(at);
  if (step.rules.features().splashes && state.fall >= min_scatter_speed && splash(step, at, state))
    return 0;
  state.fall = static_cast<int8_t>(std::min<int>(state.fall, speed_allowed_by(world.state(under))));
  const bool left = can_slide(step, at, material, -1);
  const bool right = can_slide(step, at, material, 1);
  if ((left || right) && !grips(step, at, material, state)) {
    step.spend(step.is_liquid(at) ? 6 : 1);
    Luck luck = step.dice.luck(at, Purpose::sideways);
    const int side = left && right ? luck.side() : (left ? -1 : 1);
    if (step.rules.features().momentum && slump(step, at, side, luck)) return strip_cells;
    if (luck.chance(step.rules.spec(material).flow * step.spec(under + side).flow)) {
      if (luck.chance(step.rules.spec(material).roll)) state.drift = clamp_speed(side * 4);
      const int cells = run_down_slope(step, at, material, side, luck);
      world.move(at, step.offset(at, {side * cells, cells}), state);
      return cells + 1;
    }
    step.keep_awake(at);
  }
  world.put_state(at, state);
  return 0;
}

}  // namespace

Reach move_sideways(const StepContext& step, Index at) {
  const Material material = step.world.material(at);
  Reach reach = 0;
  if (step.rules.is_gas(material)) {
    reach = move_gas(step, at);
  } else if (step.rules.is_loose(material) && step.climate.gravity != 0) {
    reach = step.world.state(at).flying() ? fly(step, at) : slide(step, at);
  }
  step.spend(int{reach > 0});
  return reach;
}

}  // namespace sandlot
