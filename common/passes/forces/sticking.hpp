// A sticky liquid or powder hangs on to walls and ceilings, in a coat of a few cells.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

void hold_sticky_cells(const StepContext& step, bool everywhere);

}  // namespace sandlot
