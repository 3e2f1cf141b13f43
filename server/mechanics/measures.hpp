// What Box2D needs to be told of a piece's cells.
#pragma once

#include "common/engine/simulation.hpp"
#include "server/mechanics/outline.hpp"

namespace sandlot {

// A shape is in reading order.
std::vector<RowRun> runs_of(const std::vector<Point>& shape);
// The numbers of the cells on its outline.
std::vector<int> rim_of(const std::vector<Point>& shape);
b2MassData mass_of(const World& world, const Piece& piece);

}  // namespace sandlot
