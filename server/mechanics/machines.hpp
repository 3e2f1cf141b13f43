// What machines do to pieces: belts, pistons and magnets, and fans and jets that are on a piece.
#pragma once

#include "server/mechanics/body.hpp"

namespace sandlot {

inline constexpr int magnet_reach_cells = 40;

// The speed to the right of any running belt that is at a point of contact, or 0.
float belt_speed_at(const World& world, b2Vec2 at);

// Applies the attraction and repulsion of one tick, and wakes what they act on.
void pull_pieces(const Simulation& simulation, Bodies& bodies);

// Applies the forces of one tick to a body that is awake, and their reactions to others.
void apply_machines(const Simulation& simulation, const Piece& piece, Bodies& bodies);

}  // namespace sandlot
