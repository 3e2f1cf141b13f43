// The machines that move things.
#pragma once

#include "common/passes/displacement.hpp"
#include "common/passes/machines/parts.hpp"

namespace sandlot {

inline constexpr int max_rod_cells = 48;

// `marks` and `outlets` are scratch.
void run_actuators(const StepContext& step, const Bitmap& parts, Bitmap& marks, Outlets& outlets);

// lasers.cpp: draws the beam of one cell of a laser, and marks its cells. Returns its length, which
// is no more than `most`.
int shine(const StepContext& step, Index at, int most, Bitmap& marks);

inline Point way_of(const MaterialSpec& s) { return faces[static_cast<size_t>(s.facing)]; }

}  // namespace sandlot
