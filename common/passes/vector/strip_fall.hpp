// The rules of motion/falling.hpp for a whole strip at once, which pays where much of it is on the
// move. Each takes the usual case, and leaves the `untried` cells to the rule itself.
#pragma once

#include <array>

#include "common/base/chance.hpp"
#include "common/state/speeds.hpp"
#include "common/state/world.hpp"

namespace sandlot {

// How many airy cells lie under each cell of a strip, up to max_clearance.
using Clearances = std::array<uint8_t, strip_cells>;

struct Fallen {
  std::array<uint64_t, max_cells_per_tick + 1> by_distance{};
  uint64_t untried = 0;  // those that land, fly, or pass a bubble
};

struct Sunk {
  uint64_t cells = 0;
  uint64_t untried = 0;  // those that are viscous, or over something that is
};

struct StripFall {
  // `cushions` may be null if the world holds none.
  Fallen (*fall)(const MaterialSet* cushions, Planes, Dice, Index first, uint64_t falling,
                 const Clearances&);
  Sunk (*sink)(const Ruleset&, Planes, Dice, Index first, uint64_t sinking);
  int worth_from;  // with fewer cells than this, one at a time is quicker
};

StripFall best_strip_fall();

}  // namespace sandlot
