// A sweep gives every cell its turn, in rows from the bottom up. Reactions have one sweep and
// motion has a later one, since the cells that flow carries must react before they move.
#pragma once

#include "common/passes/pass.hpp"
#include "common/passes/sweep/rows.hpp"
#include "common/passes/vector/scan.hpp"

namespace sandlot {

// every_cell.cpp. Each tries its rules on every cell of a row, which is their definition.
void react_in_row(const StepContext& step, int y);
// All of the row falls, and then what has not fallen moves sideways.
void move_in_row(const StepContext& step, int y);

// awake_cells.cpp. Each does the same, from visiting only the cells that are near a change and that
// a scan picks out.
void react_in_row(const StepContext& step, const Scanner& scanner, int y);
void move_in_row(const StepContext& step, const Scanner& scanner, int y);

// If nothing is reactive and nothing carries pulses, a sweep cannot make anything that is or does.
inline bool may_react(const World& world) {
  const MaterialSets& sets = world.rules().sets();
  return world.holds_any(sets.reactive) || world.holds_any(sets.conductors);
}

class Sweep : public StepPass {
 public:
  void release_scratch(Rest /*rest*/) override {}

 protected:
  // Rows that lie so far ahead of the sweep are prefetched.
  static constexpr int prefetched_rows = 3;

  Scanner scanner_ = best_scanner();
};

class ReactionsPass final : public Sweep {
 public:
  void run(const StepContext& step, bool everywhere) override;
};

class MotionPass final : public Sweep {
 public:
  void run(const StepContext& step, bool everywhere) override;
};

}  // namespace sandlot
