// Fire needs air. In a sealed space it turns the air to carbon dioxide, and then goes out.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// It looks only now and then, since it must search each fire's space for a way to the sky.
void smother_fires(const StepContext& step, bool everywhere);

}  // namespace sandlot
