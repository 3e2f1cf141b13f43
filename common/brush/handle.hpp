// What the hand does to solids.
#pragma once

#include "common/brush/canvas.hpp"
#include "common/state/pieces.hpp"

namespace sandlot {

// A finger need not be exact, and a piece may be moving.
inline constexpr int hand_reach = 6;

enum class Handling : uint8_t {
  grab,  // takes hold of the piece there, or moves the hand if it holds one
  let_go,
  loosen,  // makes a piece of the shape there
  pin,     // the same, and it turns about that cell
  motor,   // the same, and it is driven; on a motor, this reverses it
};

struct Handle {
  Handling handling = Handling::grab;
  Point at;
  friend bool operator==(const Handle&, const Handle&) = default;
};

// Does nothing under rules without pieces. It leaves alone a piece that has a closed cell, takes
// closed cells for fixed ground, and mounts nothing that could swing into them.
void handle(Canvas canvas, Pieces& pieces, PlayerId player, const Handle& command);

}  // namespace sandlot
