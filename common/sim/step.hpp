// What a rule is given: the world, and this tick's dice.
//
// Every rule keeps one promise, which is what lets the fast stepper skip cells unseen: if a cell
// does nothing, and does not call keep_awake, then it would do nothing at any tick, with any luck,
// until it or one of its eight neighbours changes.
#pragma once

#include <array>
#include <vector>

#include "common/sim/chance.hpp"
#include "common/world/world.hpp"

namespace sandlot {

struct Step {
  World& world;
  Dice dice;

  Index above(Index at) const { return at - world.stride(); }
  Index below(Index at) const { return at + world.stride(); }
  Index offset(Index at, Point by) const { return at + by.x + by.y * world.stride(); }

  // Whether the way from `at` to its neighbour `by` is shut by two solids that touch at a corner.
  bool corner_shut(Index at, Point by) const {
    return by.x != 0 && by.y != 0 && is_solid(world.material(at + by.x)) &&
           is_solid(world.material(offset(at, {0, by.y})));
  }
};

// How many cells to each side of itself a rule may have enabled another: 0 if it changed nothing.
using Reach = int;

// The cells covered in a tick at `speed`, with a fraction as the chance of one more.
constexpr int cells_at_speed(int speed, Luck& luck) { return luck.divide(speed * 2, 5); }

}  // namespace sandlot
