// Clips for players on the cells feed, whose own worlds have no pieces.
#pragma once

#include "common/engine/simulation.hpp"
#include "server/room/seats.hpp"

namespace sandlot {

// It is charged to the seat's rates. Past those the player is told, and the answer is empty.
Copied answer_to(const Copy& copy, Seat& seat, const Simulation& simulation, Micros now);

}  // namespace sandlot
