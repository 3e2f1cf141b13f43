// Every move that leaves its column: sliding off a slope, flying in an arc, and drifting as a gas.
// Cells compete for places here, so a row is visited in a direction picked by chance.
#pragma once

#include "common/sim/step.hpp"

namespace sandlot {

// Gives a cell that has neither fallen nor sunk the rest of its turn.
Reach move_sideways(const Step& step, Index at);

// A liquid or powder that is going anywhere but straight down.
Reach fly(const Step& step, Index at);

}  // namespace sandlot
