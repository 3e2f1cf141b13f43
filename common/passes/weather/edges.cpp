#include "common/passes/weather/edges.hpp"

#include "common/passes/finding.hpp"

namespace sandlot {

void empty_open_edges(const StepContext& step, bool /*everywhere*/) {
  const auto [width, height] = step.world.size();
  if (const MaterialSet& fumes = step.rules.sets().fumes; step.world.holds_any(fumes))
    for_each_cell_of(step.world, fumes, {0, 0, width, 1}, [&](Index at) { step.replace(at, {}); });
  if (!step.climate.open_edges) return;
  for (const Rect edge : {Rect{0, 0, width, 1}, Rect{0, height - 1, width, height},
                          Rect{0, 0, 1, height}, Rect{width - 1, 0, width, height}}) {
    for_each_cell_of(step.world, step.rules.sets().movable, edge, [&](Index at) {
      const Behaviour kind = step.spec(at).behaviour;
      if (step.is_solid(at) ? is_animal(kind) : kind != Behaviour::beam) step.replace(at, {});
    });
  }
}

}  // namespace sandlot
