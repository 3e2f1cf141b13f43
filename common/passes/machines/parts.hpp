// Finding the cells of machines.
#pragma once

#include "common/passes/step_context.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {

// Those of `parts` that are of a set, in reading order.
inline std::vector<Index> parts_in(const World& world, const Bitmap& parts,
                                   const MaterialSet& set) {
  std::vector<Index> found;
  if (!world.holds_any(set)) return found;
  parts.for_each_strip([&](Strip strip, uint64_t cells) {
    for_each_bit(cells & cells_in_set(world, strip, set),
                 [&](int bit) { found.push_back(first_cell(strip) + bit); });
  });
  return found;
}

// The cells of one material that are joined to `first` and are not yet in `seen`, which gains them.
inline std::vector<Index> lump_at(const World& world, Index first, Bitmap& seen) {
  std::vector<Index> cells{first};
  seen.set(first);
  for (size_t i = 0; i < cells.size(); ++i) {
    for (const Point by : around) {
      const Index next = cells[i] + by.x + by.y * world.stride();
      if (world.material(next) != world.material(first) || seen.test(next)) continue;
      seen.set(next);
      cells.push_back(next);
    }
  }
  return cells;
}

}  // namespace sandlot
