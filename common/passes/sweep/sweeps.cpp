#include "common/passes/sweep/sweeps.hpp"

#include "common/passes/prefetch.hpp"

namespace sandlot {

void ReactionsPass::run(const StepContext& step, bool everywhere) {
  const World& world = step.world;
  RowRation ration(step);
  if (everywhere) {
    for (int y = world.size().height - 1; y >= 0; --y)
      ration.offer(y, [&] { react_in_row(step, y); });
    return;
  }
  if (!may_react(world)) return;
  for_each_awake_row(world, [&](int y) {
    prefetch_row(world, y - prefetched_rows, world.keeps_tags());
    ration.offer(y, [&] { react_in_row(step, scanner_, y); });
  });
}

void MotionPass::run(const StepContext& step, bool everywhere) {
  const World& world = step.world;
  RowRation ration(step);
  if (everywhere) {
    for (int y = world.size().height - 1; y >= 0; --y)
      ration.offer(y, [&] { move_in_row(step, y); });
    return;
  }
  for_each_awake_row(world, [&](int y) {
    prefetch_row(world, y - prefetched_rows, world.keeps_tags());
    ration.offer(y, [&] { move_in_row(step, scanner_, y); });
  });
}

}  // namespace sandlot
