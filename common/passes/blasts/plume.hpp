// A blast under liquid blows a cavity, and throws what was in it into the air. The flow pass then
// closes the cavity, and makes the waves.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

void throw_plume(const StepContext& step, Index centre, int radius);

}  // namespace sandlot
