// A melt that sets where it meets cold water would seal its own vent for good. So a crust that is
// thin for the head behind it is pushed outwards, and the melt runs into the gap.
#pragma once

#include "common/passes/levelling/survey.hpp"

namespace sandlot {

struct Crust {
  Index melt = 0;  // the cell that presses on it
  Point way;
  int head = 0;
};

// Adds the places where a body, whose surface is at `highest`, can lift what it has set into.
void find_crusts(const StepContext& step, Body body, Index highest, std::vector<Crust>& crusts);
void lift_crusts(const StepContext& step, std::span<const Crust> crusts,
                 std::span<const Donor> donors);
// Levelling moves molten cells straight from source to vent, so those in between never move, and
// would cool and set. This reheats them, in place of the heat that a real flow would advect.
void keep_molten(const StepContext& step, Body body, Material material);

}  // namespace sandlot
