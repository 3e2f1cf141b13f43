// What a fast piece breaks.
//
// Before Box2D's step, a ray goes ahead from each of its leading cells. A solid that a ray meets
// costs energy to break, by its strength and by the square of its thickness. If the piece can pay
// for all that it is about to hit, that is broken and the piece goes on more slowly. Otherwise it
// bounces.
#pragma once

#include "server/mechanics/body.hpp"

namespace sandlot {

// Call it once the bodies have been prepared.
std::optional<Fracture> strike(const Simulation& simulation, const Piece& piece, Bodies& bodies);

}  // namespace sandlot
