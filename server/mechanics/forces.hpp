// What the cells and the air around a piece do to it.
#pragma once

#include "common/engine/simulation.hpp"
#include "server/mechanics/units.hpp"

namespace sandlot {

// Still powder that a piece lies on or in. It gives way to anything more than this.
struct Bed {
  b2Vec2 middle{0, 0};
  b2Vec2 way{0, 0};  // from the piece into it
  float force = 0;
  float torque = 0;
};

struct Surroundings {
  Bed bed;
  bool wet = false;
  float lift = 0;     // of gas
  float warming = 0;  // the degrees that flames and hot things would bring the air under it to
};

// Applies buoyancy, the drag of liquids, the weight of what lies on it, the lift of gas, and the
// air's pressure and wind, for one tick. `box` must hold the piece's cells. What is in its `cavity`
// is part of its body, and the air under it is so many `degrees` above the room.
Surroundings apply_forces(const Simulation& simulation, const Piece& piece,
                          std::span<const Point> cavity, Rect box, float degrees, b2Body& body);

}  // namespace sandlot
