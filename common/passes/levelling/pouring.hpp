// Hydrostatic levelling: a body of liquid gives up its highest cells to fill the lowest openings
// around it. That is what levels a lake in seconds, lifts water up the far arm of a U and drives a
// jet.
#pragma once

#include "common/passes/levelling/survey.hpp"

namespace sandlot {

// Makes one tick's moves.
void pour_body(const StepContext& step, const Survey& survey);

}  // namespace sandlot
