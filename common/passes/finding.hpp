// Finding the cells of some materials.
#pragma once

#include "common/passes/step_context.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {

// Calls `visit` with each cell of a set that is in an area, in reading order.
template <class Visit>
void for_each_cell_of(const World& world, const MaterialSet& set, Rect area, Visit visit) {
  for_each_strip_in(world.layout(), area, [&](Strip strip, uint64_t within) {
    for_each_bit(cells_in_set(world, strip, set) & within,
                 [&](int bit) { visit(first_cell(strip) + bit); });
  });
}

// In reading order, the cells of a set from row `top` down whose turn is not over. Unless it looks
// `everywhere`, it may leave out any that is not near a change.
std::vector<Index> waiting_cells_of(const World& world, const MaterialSet& set, bool everywhere,
                                    int top = 0);

// A list that may be too long for one tick is begun at another place in each.
template <class Item>
void start_anywhere(const StepContext& step, std::vector<Item>& items) {
  if (items.empty()) return;
  const size_t first = scramble(step.dice.question(0, Purpose::blast)) % items.size();
  std::rotate(items.begin(), items.begin() + static_cast<ptrdiff_t>(first), items.end());
}

}  // namespace sandlot
