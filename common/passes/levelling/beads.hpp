// Surface tension. A liquid with cohesion does not spread thinner than so many cells, and a film of
// it draws itself up into beads.
#pragma once

#include "common/passes/levelling/bodies.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

struct BeadMove {
  Index from = 0;
  Index to = 0;
};

// Whether a body is shallow enough for its cohesion to hold it.
bool is_bead(const StepContext& step, Body body);
// Adds the moves that would bring the ends of a bead's rows in over its middle.
void plan_bead(const StepContext& step, Body body, std::vector<BeadMove>& moves);
void draw_in(const StepContext& step, BeadMove move);

}  // namespace sandlot
