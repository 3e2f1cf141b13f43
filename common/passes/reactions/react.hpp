// The first part of a cell's turn: everything but plain motion. A cell that only ages or carries a
// pulse may still move afterwards; one that turns into something else may not.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

Reach react(const StepContext& step, Index at);
// The turn of an ember, which counts for so many ticks.
void react_for(const StepContext& step, Index at, int ticks);

// Whether a reaction's conditions are met at a cell.
bool holds_at(const StepContext& step, const Conditions& when, Index at);
// Queues the particles that a reaction gives off.
void emit(const StepContext& step, const Reaction& reaction, Index from);
// Adds so many degrees to a cell, if it can take heat.
void warm(const StepContext& step, Index at, int degrees);

// Turns the two cells of a reaction into what it makes.
void carry_out(const StepContext& step, const Reaction& reaction, Index at, Index with, Luck& luck);

// Electricity under rules without circuits. Their sweep hands it over, so that its code stays
// apart.
struct Pulses {
  // The turn of a conductor whose life is not 0.
  void (*carry)(const StepContext& step, Index at, Luck& luck);
  // The turn of a battery or an inverter.
  void (*emit)(const StepContext& step, Index at);
  // Lightning has struck a cell.
  void (*strike)(const StepContext& step, Index at);
};

}  // namespace sandlot
