// Stirring: what is loose under a moving pointer takes on its speed.
#pragma once

#include "common/brush/brush.hpp"

namespace sandlot {

// The page stirs at least so widely, since flow would blur anything narrower away.
inline constexpr int min_stir_radius = 6;

// The pointer went from `from` to `to` in about a tick.
struct Stir {
  int radius = 0;
  Point from;
  Point to;
  friend bool operator==(const Stir&, const Stir&) = default;
};

// Does nothing under rules without momentum.
void stir(Canvas canvas, const Stir& stirring);

}  // namespace sandlot
