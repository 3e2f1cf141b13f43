// Explosions. They reach far, so they are queued and go off together in a pass of their own.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// Queues the cell at `at` to explode, and ends its turn so that it is still there when it does.
inline void detonate(const StepContext& step, Index at, int radius) {
  step.handoffs.blasts.push_back({at, step.world.material(at), radius});
  step.end_turn(at);
}

// Heats an explosive so that it goes off in the next tick. A large charge is then seen to go up as
// a wave.
inline void prime(const StepContext& step, Index at) {
  Cell cell = step.world.cell(at);
  cell.heat = from_celsius(std::min(step.spec(at).fuel.celsius + 600, max_celsius));
  step.replace(at, cell);
}

// The pass, which sets off the blasts that this tick has queued.
void set_off_blasts(const StepContext& step, bool everywhere);

}  // namespace sandlot
