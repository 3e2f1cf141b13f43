// Melting, boiling, freezing and setting.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// Whether the cell at `at` would be left hanging in mid-air if it turned `into` a solid now. Such a
// change waits until it lands.
bool would_hang(const StepContext& step, Index at, Material into);

// Under rules with `keeps_released_matter`, a cell that has no room for what it releases stays as
// it is, so that no matter is lost.
void change_phase(const StepContext& step, Index at, const Transition& transition, Luck& luck);

}  // namespace sandlot
