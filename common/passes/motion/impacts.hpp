// A dense body of grains that comes down fast on a bed of grains digs a crater.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// With `everywhere`, it tries every cell, and not only those that have just moved.
void dig_craters(const StepContext& step, bool everywhere);

}  // namespace sandlot
