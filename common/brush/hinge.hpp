// Finds what a pin or a motor joins.
//
// A disc that is pressed near its middle is a wheel. It turns about its exact middle, on whatever
// touches it that could move, and takes with it any part of that which overlaps it. Anything else
// is joined to another solid only if that is right beside the pin.
#pragma once

#include "common/brush/canvas.hpp"

namespace sandlot {

struct Hinge {
  Point hub;
  std::vector<Index> cells;      // that turn about it
  std::vector<Index> partner{};  // that they turn on, or none for a wheel that turns on the world
  Point on_partner{};            // the cell of those that is nearest to the hub
};

// For a press on a structural cell. Nothing if it is on no wheel and beside no other solid.
std::optional<Hinge> hinge_at(Canvas canvas, const Pieces& pieces, Point at);

}  // namespace sandlot
