// Sources and sinks. A cloner's life is the id of what it pours, or 0 until it has learnt one.
#include "common/passes/behaviours/behaviours.hpp"

namespace sandlot {
namespace {

bool flows(const StepContext& step, Index at) {
  return step.world.material(at) != Material::empty && !step.is_solid(at);
}

}  // namespace

void learn(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const int first = luck.below(4);
  for (int i = 0; i < 4; ++i) {
    const Index next = step.offset(at, faces[(first + i) % 4]);
    const bool teaches = world.material(next) == world.material(at) && !step.has_moved(next);
    const int id =
        flows(step, next) ? id_of(world.material(next)) : (teaches ? world.state(next).life : 0);
    if (id == 0) continue;
    step.set_life(at, id);
    return step.end_turn(at);
  }
}

void clone(const StepContext& step, Index at, Luck& luck) {
  const int id = step.world.state(at).life;
  if (id == 0 || id >= step.rules.material_count()) return learn(step, at, luck);
  for (const Point face : faces) {
    const Index next = step.offset(at, face);
    if (step.world.material(next) != Material::empty) continue;
    step.keep_awake(at);
    if (luck.chance(cloner_pours)) step.become(next, material_with_id(id), luck);
  }
}

void swallow(const StepContext& step, Index at) {
  for (const Point face : faces) {
    const Index next = step.offset(at, face);
    const bool is_creature = step.rules.features().media && is_animal(step.spec(next).behaviour);
    if (flows(step, next) || is_creature) step.replace(next, {});
  }
}

}  // namespace sandlot
