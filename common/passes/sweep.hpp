// The sweep gives every cell its turn, in rows from the bottom up. In each row, cells first react,
// then fall, then move sideways; the first and last go in a direction picked by chance.
#pragma once

#include "common/passes/step_context.hpp"
#include "common/passes/vector/scan.hpp"

namespace sandlot {

// Rules with flow sweep twice, since the cells that flow carries must react first.
struct SweepParts {
  bool reactions = true;
  bool motion = true;
};

// Tries every rule on every cell. This is the definition.
void sweep_everything(const StepContext& step, SweepParts parts);

// Gives the same world as sweep_everything(), from visiting only the cells that are near a change
// and that a scan picks out.
void sweep_awake(const StepContext& step, const Scanner& scanner, SweepParts parts);

// A bit for each strip of row `y` that is near a change.
inline uint64_t awake_columns(const World& world, int y) {
  return world.stirred().columns_near(y) | world.moved().columns_near(y);
}

// Calls `visit(y)` for each row that has awake columns when its turn comes, from the bottom up.
template <class Visit>
void for_each_awake_row(const World& world, Visit visit) {
  Rect rows = world.changed_rows();
  for (int y = std::min(rows.bottom, world.layout().height() - 1); y >= 0; --y) {
    if (awake_columns(world, y) != 0) {
      visit(y);
    } else if (y < rows.top) {
      // The visits themselves may have stirred cells higher up.
      rows = world.changed_rows();
      if (y < rows.top) return;
    }
  }
}

// Which way row `y` is visited in this tick: 1 for left to right, or -1.
inline int row_direction(const StepContext& step, int y) {
  return step.dice.luck(step.world.layout().index({0, y}), Purpose::row).side();
}

}  // namespace sandlot
