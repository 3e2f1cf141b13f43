// The machines that move things.
#pragma once

#include "common/passes/displacement.hpp"
#include "common/passes/machines/parts.hpp"

namespace sandlot {

inline constexpr int max_rod_cells = 48;

// `marks` and `outlets` are scratch.
void run_actuators(const StepContext& step, std::span<const Index> cells, Bitmap& marks,
                   Outlets& outlets);

// Pistons, belts and pumps go a cell in every second tick.
inline bool is_on_the_beat(const StepContext& step, Index at) {
  step.keep_awake(at);
  return step.world.tick() % 2 == 0;
}

// pistons.cpp
void drive_rod(const StepContext& step, Index at, bool on, Outlets& outlets, Luck& luck);

// pumps.cpp
// Pushes the fluid at `at` to its `outlet`. If that is the mouth of a pipe, it squirts.
void squirt(const StepContext& step, Index at, Index outlet);
void pour_under_pressure(const StepContext& step, Index cloner, Outlets& outlets, Luck& luck);
// Runs the whole pump that `first` is a cell of, and marks its cells.
void lift_liquid(const StepContext& step, Index first, Outlets& outlets, Bitmap& marks);
void drive_current(const StepContext& step, Index fan);
void erupt(const StepContext& step, Index vent, Outlets& outlets, Luck& luck);

// lasers.cpp: draws the beam of one cell of a laser, and marks its cells and any sensor that it
// lights. Returns its length, which is no more than `most`.
int shine(const StepContext& step, Index at, int most, Bitmap& marks);

inline Point way_of(const MaterialSpec& s) { return faces[static_cast<size_t>(s.facing)]; }

}  // namespace sandlot
