// The order in which a sweep takes the rows, and the cells of a row.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// Calls `visit(y)` for each row that is near a change when its turn comes, from the bottom up.
template <class Visit>
void for_each_awake_row(const World& world, Visit visit) {
  Rect rows = world.waking().changed_rows();
  for (int y = std::min(rows.bottom, world.layout().height() - 1); y >= 0; --y) {
    if (world.waking().changed_columns_near(y) != 0) {
      visit(y);
    } else if (y < rows.top) {
      // The visits themselves may have stirred cells higher up.
      rows = world.waking().changed_rows();
      if (y < rows.top) return;
    }
  }
}

// Which way row `y` is visited in this tick: 1 for left to right, or -1.
inline int row_direction(const StepContext& step, int y) {
  return step.dice.luck(step.world.layout().index({0, y}), Purpose::row).side();
}

}  // namespace sandlot
