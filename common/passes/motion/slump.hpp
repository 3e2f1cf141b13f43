// A cliff of grains, or of thick liquid, fails at its foot. Rows there are squeezed out and what
// stands on them comes down in one piece, where single grains could only peel off its face.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// A thick liquid goes one way for this long and then the other, which lays it down in folds.
inline constexpr int fold_ticks = 20;
constexpr int folding_side(Tick tick) { return tick / fold_ticks % 2 == 0 ? 1 : -1; }

// How far in from the face a row may be squeezed from.
inline constexpr int max_slump_cells = 56;

// `face` is a cell that could slide to `side`. Returns false, and does nothing, if it is to slide
// as usual.
bool slump(const StepContext& step, Index face, int side, Luck& luck);

}  // namespace sandlot
