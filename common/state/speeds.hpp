// The arithmetic of a cell's speed, which the scalar rules and the vector code share.
#pragma once

#include "common/base/chance.hpp"
#include "common/state/cell.hpp"

namespace sandlot {

// The cells covered in a tick at `speed`, with a fraction as the chance of one more.
constexpr int cells_at_speed(int speed, Luck& luck) {
  return static_cast<int>(static_cast<unsigned>(speed * 2 + luck.below(5)) / 5);
}

// A fall looks one cell further than it can go, to see what it lands on.
inline constexpr int max_clearance = max_cells_per_tick + 1;

// A falling cell goes no faster than the one that it has run into. If that one is going up, its
// speed is read as unsigned, and so is no limit.
constexpr int speed_allowed_by(State in_the_way) { return static_cast<uint8_t>(in_the_way.fall); }

// A material's factor in the chance that one cell sinks through another.
constexpr Odds ease_of(Odds flow) { return flow * percent(90); }

}  // namespace sandlot
