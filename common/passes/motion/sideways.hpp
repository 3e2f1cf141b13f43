// Every move that leaves its column: sliding off a slope, flying in an arc, and drifting as a gas.
// Cells compete for places here, so a row is visited in a direction picked by chance.
#pragma once

#include <cstdlib>

#include "common/passes/step_context.hpp"

namespace sandlot {

// Gives a cell that has neither fallen nor sunk the rest of its turn.
Reach move_sideways(const StepContext& step, Index at);

// A liquid or powder that is going anywhere but straight down.
Reach fly(const StepContext& step, Index at);

Reach move_gas(const StepContext& step, Index at);
// A gas that lasts for ever has stopped wandering once its life is down to this.
inline constexpr int calm_life = 48;
// One step of a gas's wandering.
inline Point wander(const StepContext& step, const MaterialSpec& gas, Luck& luck) {
  // Both outcomes of each roll are worked out, since a branch on chance is guessed wrong so often.
  Point by{luck.between(-1, 1), 0};
  by.y = luck.between(-1, 1);
  const bool leans = luck.below(100) * normal_gravity < std::abs(gas.lift) * step.climate.gravity;
  by.y += ((gas.lift > 0 ? -1 : 1) - by.y) * int{leans};
  return by;
}

// A gas that a blast has thrown. It feels no gravity, and soon slows.
Reach gust(const StepContext& step, Index at);

// A speed brought nearer to 0, but not past it.
constexpr int slowed(int speed, int by) {
  return speed > 0 ? std::max(speed - by, 0) : std::min(speed + by, 0);
}

// cells_at_speed(), for a speed either way.
inline int signed_cells(int speed, Luck& luck) {
  const int cells = cells_at_speed(std::abs(speed), luck);
  return speed < 0 ? -cells : cells;
}

// Whether a line that is followed a face at a time goes sideways next, with so much of it `left`.
constexpr bool goes_across(Point left, Point total) {
  return left.y == 0 || (2 * left.x - 1) * total.y > (2 * left.y - 1) * total.x;
}

struct Path {
  Index end = 0;
  bool hit_side = false;
  bool hit_level = false;  // a floor or a ceiling
};

// How far something at `from` gets through the air, going `by`.
Path trace(const StepContext& step, Index from, Point by);

}  // namespace sandlot
