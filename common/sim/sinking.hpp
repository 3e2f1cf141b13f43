// sink() of falling.hpp for a whole strip, which pays where much of a strip is sinking.
#pragma once

#include "common/sim/chance.hpp"
#include "common/world/world.hpp"

namespace sandlot {

struct Sunk {
  uint64_t cells = 0;
  uint64_t untried = 0;  // where either of the two is viscous; these are left to sink()
};

struct StripSinker {
  Sunk (*run)(Planes planes, Dice dice, Index first, uint64_t sinking);
  int worth_from;  // with fewer sinking cells than this, one at a time is quicker
};

StripSinker best_strip_sinker();

}  // namespace sandlot
