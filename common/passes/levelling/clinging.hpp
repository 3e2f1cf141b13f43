// A thick liquid is slow to drop into a narrow gap under it. Otherwise a drain would bore a shaft
// to its surface.
#pragma once

#include "common/passes/levelling/bodies.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

// Adds the cells of a body that lie over such a gap.
void find_clinging(const StepContext& step, Body body, std::vector<Index>& cells);
// Ends the cell's turn, except by a chance that grows with how freely it flows.
void cling(const StepContext& step, Index at);

}  // namespace sandlot
