// Steam and cloud condense on a cold solid, and warm it a little as they do. Under any other roof
// they run along it, in search of a way up; the shade says which way.
#include "common/passes/behaviours/behaviours.hpp"

namespace sandlot {
namespace {

constexpr Heat dew_point = from_celsius(10);
constexpr Heat heat_of_condensing = 20 * heat_per_degree;

void run_along_roof(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const bool under_the_sky = step.above(at) < world.layout().index({});
  if (!step.is_solid(step.above(at)) || under_the_sky || !luck.chance(percent(70))) return;
  State state = world.state(at);
  const Index ahead = at + (state.shade % 2 == 0 ? 1 : -1);
  if (world.material(ahead) == Material::empty) return world.move(at, ahead, state);
  if (step.is_airy(ahead)) return;
  state.shade ^= 1;
  world.put_state(at, state);
}

}  // namespace

void condense(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  for (const Point face : faces) {
    const Index beside = step.offset(at, face);
    if (!step.is_solid(beside)) continue;
    // The solid may cool without waking its neighbours.
    step.keep_awake(at);
    Cell solid = world.cell(beside);
    if (solid.heat >= dew_point || !luck.chance(one_in(2))) continue;
    solid.heat = static_cast<Heat>(solid.heat + heat_of_condensing);
    world.put(beside, solid);
    return step.become(at, step.named.water, luck);
  }
  run_along_roof(step, at, luck);
}

}  // namespace sandlot
