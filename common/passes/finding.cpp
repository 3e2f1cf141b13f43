#include "common/passes/finding.hpp"

namespace sandlot {

std::vector<Index> waiting_cells_of(const World& world, const MaterialSet& set, bool everywhere,
                                    int top) {
  std::vector<Index> cells;
  if (!world.holds_any(set)) return cells;
  const Layout& layout = world.layout();
  for (int y = top; y < layout.height(); ++y) {
    for_each_bit(everywhere ? layout.all_columns() : world.waking().changed_columns_near(y),
                 [&](int column) {
                   const Strip strip = layout.strip(column, y);
                   for_each_bit(
                       cells_in_set(world, strip, set) & ~world.waking().moved().cells(strip),
                       [&](int bit) { cells.push_back(first_cell(strip) + bit); });
                 });
  }
  return cells;
}

}  // namespace sandlot
