// Advection: moves the cells of pools with their currents, along rows and then along columns, the
// foremost first. A cell passes air, gas and runny liquid, and stops at anything else. A drop in
// the place that it comes to is spilled.
#pragma once

#include "common/base/chance.hpp"
#include "common/passes/retired/vector/currents.hpp"
#include "common/state/bulk_writer.hpp"

namespace sandlot {

// Cells that were in the way and have been lifted out, each with the place that it was in.
using SpilledDrops = std::vector<std::pair<Index, LiftedCell>>;

// How far each cell is to go in this tick. A cell's own speeds are too coarse for that: neighbours
// would jostle. Between ticks all of it is 0.
struct Travel {
  explicit Travel(const Layout& layout)
      : across(layout.padded_cells()),
        down(layout.padded_cells()),
        strips(layout),
        trapped_air(layout) {}

  Plane<int8_t> across;  // in cells
  Plane<int8_t> down;    // in eighths of a cell
  Bitmap strips;         // those where either may not be 0
  Bitmap trapped_air;    // blocks of trapped air, which nothing may be carried into
  SpilledDrops spilled;
};

// Sets each block's `drift` and `fall`, from its `loose` cells and its `mass`.
void average_speeds(const World& world, CellTile& tile);
// Gives the cells of these blocks their speeds and their travel. Ends the turn of those that have a
// speed, or have lost one.
void hand_out_speeds(World& world, const Currents& currents, const CellTile& tile, BlockSet blocks,
                     Travel& travel);
// Takes all speed from the cells of these blocks.
void stop_blocks(World& world, const CellTile& tile, BlockSet blocks);

void advect_cells(World& world, Dice dice, Travel& travel);

}  // namespace sandlot
