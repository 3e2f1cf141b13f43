// Electricity under the classic rules, as pulses that move a cell each tick.
//
// A conductor's life counts down from the tick that a pulse reaches it. On the first count it
// passes the pulse on; for the next few it cannot take another, so a pulse never turns back. The
// three bits above the countdown say how far the pulse has faded.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

inline constexpr int pulse_ticks = 6;
inline constexpr int lamp_ticks = 31;
inline constexpr int battery_beat_ticks = 15;

constexpr int pulse_countdown(State state) { return state.life & 31; }

// Starts a pulse in the cell at `at`, if it will take one from `source`. Under rules with
// circuits, it gives the cell power for a moment instead.
void charge(const StepContext& step, Index at, Material source, int faded = 0);

// The turn of a conductor whose life is not 0.
void carry_pulse(const StepContext& step, Index at, Luck& luck);

void run_battery(const StepContext& step, Index at);
void run_inverter(const StepContext& step, Index at);

}  // namespace sandlot
