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

// Shares out the rows of a sweep that has more to do than a tick allows. Once the lowest rows have
// had their share, a band of the rest has as much, at a height that chance picks.
class RowRation {
 public:
  explicit RowRation(const StepContext& step) : step_(step) {}

  // Either calls `visit`, or keeps the row awake for another tick.
  template <class Visit>
  void offer(int y, Visit visit) {
    if (y > resume_at_) return keep_awake(y);
    visit();
    if (!step_.is_spent()) return;
    resume_at_ = resume_at_ == INT32_MAX ? step_.dice.luck(y, Purpose::row).below(y) : -1;
    step_.handoffs.effort = 0;
  }

 private:
  void keep_awake(int y) const {
    Waking& waking = step_.world.waking();
    const Layout& layout = step_.world.layout();
    for_each_bit(waking.changed_columns_near(y), [&](int column) {
      const Strip strip = layout.strip(column, y);
      waking.keep_awake(strip, waking.changed_cells_near(strip) & layout.cells_inside(column));
    });
  }

  const StepContext& step_;
  int resume_at_ = INT32_MAX;
};

// Which way row `y` is visited in this tick: 1 for left to right, or -1.
inline int row_direction(const StepContext& step, int y) {
  return step.dice.luck(step.world.layout().index({0, y}), Purpose::row).side();
}

}  // namespace sandlot
