// A row of blocks, one strip wide, as the flow of liquids sees it.
#pragma once

#include "common/base/blocks.hpp"
#include "common/passes/vector/multigrid.hpp"
#include "common/state/flow.hpp"

namespace sandlot {

struct CellTile {
  Point place;      // its column of strips, and its row of blocks
  Strip strip = 0;  // of its first row

  // What liquid could flow through. Where a wall divides a block, only the larger part is open.
  TileCells open{};
  TileCells wet{};      // open, and not air or gas: what a current carries
  TileCells loose{};    // wet, and able to hold a speed
  BlockSet full = 0;    // wet enough to carry pressure
  BlockSet liquid = 0;  // with any runny liquid

  PerBlock<int16_t> drift{};  // the mean of its loose cells, in fine parts
  PerBlock<int16_t> fall{};
  PerBlock<uint8_t> mass{};  // how many loose cells
  PerBlock<uint8_t> fill{};  // the sixteenths of its open cells that are wet
  PerBlock<uint8_t> lightness{};
  PerBlock<uint8_t> drag{};

  // For those who trace pools.
  BlockSet traced = 0;
  BlockSet inside = 0;  // of the pool that is being traced
  BlockSet fringe = 0;
  BlockSet trapped = 0;       // beside that pool, and holding trapped air
  PerBlock<uint16_t> pool{};  // the number of the pool that has carried each block, or 0

  Index corner(int block) const { return first_cell(strip) + block * block_side; }
};

}  // namespace sandlot
