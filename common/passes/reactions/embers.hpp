// Solids that burn for a long time. Little happens to one in a tick, so the sweep leaves them out,
// and here each has one turn in every few ticks that counts for them all.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

void tend_embers(const StepContext& step, bool everywhere);

// Ends the life of an ember, as `into`. The fuel that it covered catches, so a log burns from the
// outside in. What is left of a beam once it is thin chars instead, so a house leaves its frame.
void burn_out(const StepContext& step, Index at, Material into, Luck& luck);

}  // namespace sandlot
