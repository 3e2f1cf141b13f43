// How liquid lands on its own kind where there is too little of it to make waves.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// A runny drop that has come down fast is thrown out sideways, and some of it up. Returns
// whether it was.
bool splash(const StepContext& step, Index at, State state);
// A pass. The foot of a stream of honey swings from side to side, and lays it down in folds.
void fold_thick_streams(const StepContext& step, bool everywhere);

}  // namespace sandlot
