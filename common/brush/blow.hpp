// Blowing: the air under a moving pointer takes on its speed.
#pragma once

#include "common/state/air.hpp"

#include "common/brush/canvas.hpp"

namespace sandlot {

// The page blows at least so widely, since the air has no detail finer than a block.
inline constexpr int min_blow_radius = 8;

// The pointer went from `from` to `to` in about a tick.
struct Blow {
  int radius = 0;
  Point from;
  Point to;
  friend bool operator==(const Blow&, const Blow&) = default;
};

void blow(Canvas canvas, Air& air, const Blow& blowing);

}  // namespace sandlot
