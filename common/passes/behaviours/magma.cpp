// Molten rock. Its crust is a poor conductor, so by conduction alone a pool would take many minutes
// to set; every cell loses heat instead, which stands in for radiation.
#include "common/passes/behaviours/behaviours.hpp"

namespace sandlot {

void lose_heat(const StepContext& step, Index at, Luck& luck) {
  constexpr int degrees = 4;
  step.keep_awake(at);
  if (!luck.chance(one_in(40))) return;
  Cell cell = step.world.cell(at);
  const Transition& sets = step.spec(at).cooled;
  if (sets.into && cell.heat <= from_celsius(sets.celsius + degrees)) {
    cell = {.material = sets.into.id,
            .state = step.made(at, sets.into.id, luck).state,
            .heat = cell.heat};
    return step.replace(at, cell);
  }
  cell.heat =
      std::max(static_cast<Heat>(cell.heat - degrees * heat_per_degree), from_celsius(min_celsius));
  step.world.put(at, cell);
}

}  // namespace sandlot
