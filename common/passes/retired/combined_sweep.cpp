#include "common/passes/retired/combined_sweep.hpp"

#include "common/passes/prefetch.hpp"
#include "common/passes/retired/pulses.hpp"

namespace sandlot {

void CombinedSweep::run(const StepContext& step, bool everywhere) {
  const World& world = step.world;
  step.handoffs.pulses = &classic_pulses;
  if (everywhere) {
    for (int y = world.size().height - 1; y >= 0; --y) {
      react_in_row(step, y);
      move_in_row(step, y);
    }
    return;
  }
  const bool reacts = may_react(world);
  for_each_awake_row(world, [&](int y) {
    prefetch_row(world, y - prefetched_rows, world.keeps_tags());
    if (reacts) react_in_row(step, scanner_, y);
    move_in_row(step, scanner_, y);
  });
}

}  // namespace sandlot
