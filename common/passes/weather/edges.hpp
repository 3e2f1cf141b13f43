// In a room with open edges, whatever is loose or alive is lost when it reaches one.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

void empty_open_edges(const StepContext& step, bool everywhere);

}  // namespace sandlot
