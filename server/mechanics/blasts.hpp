// How a blast throws pieces.
//
// Its energy leaves by whichever ways give: into the open, or into a piece. Rays from its middle
// share that out. So a ball in a barrel gets most of it, and one in a field very little.
#pragma once

#include "server/mechanics/body.hpp"

namespace sandlot {

void throw_pieces(const Simulation& simulation, const Detonation& blast, Bodies& bodies);

}  // namespace sandlot
