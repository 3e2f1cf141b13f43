// Finds the pieces that a removal has made no difference to.
//
// Box2D's results depend on the order and history of all its bodies, so asking it again would let
// any pile fall another way. A piece that lies among the same cells as it did in the recorded room
// follows the recorded steering instead.
#pragma once

#include <map>

#include "common/engine/simulation.hpp"

namespace sandlot {

// For each such piece, its id in `recorded` and its id in `edited`. None of them is within a tick's
// travel of a piece that is disturbed.
std::map<PieceId, PieceId> undisturbed_pieces(const Simulation& recorded, const Simulation& edited);

}  // namespace sandlot
