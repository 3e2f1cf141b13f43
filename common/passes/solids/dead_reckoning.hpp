// Dead reckoning: how a piece moves when nothing steers it. It keeps its velocity, falls, or
// follows the hands that hold it.
//
// The server's mechanics work out collisions in floating point, and send only how their result
// differs from this. So a piece in flight costs no messages, and a client can predict it.
#pragma once

#include <span>

#include "common/state/pieces.hpp"

namespace sandlot {

// What the room and its rules do to every piece.
struct Pull {
  int gravity = 0;    // in quarters
  int top_speed = 0;  // in cells a tick
};

// Its motion at the end of the coming tick.
PieceMotion dead_reckoned(const Piece& piece, std::span<const Grip> grips, Pull pull);

// How the server's mechanics differ from dead reckoning for one piece, in the coming tick.
struct Correction {
  PieceId piece = 0;
  PieceMotion by{};  // what to add to dead reckoning; `falls` replaces it

  friend bool operator==(const Correction&, const Correction&) = default;
};

void correct(Pieces& pieces, const Correction& correction, Pull pull);

}  // namespace sandlot
