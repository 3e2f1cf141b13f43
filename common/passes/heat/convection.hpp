// Warm liquid rises through cold liquid of its own kind.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// With `everywhere`, it tries every cell, and not only those near a change of heat.
void convect(const StepContext& step, bool everywhere);

}  // namespace sandlot
