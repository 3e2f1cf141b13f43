// A row of blocks, one strip wide, as the flow of liquids sees it.
#pragma once

#include <bit>

#include "common/passes/vector/block_fields.hpp"

namespace sandlot {

inline constexpr BlockSet last_block = 1 << (tile_blocks - 1);
inline constexpr BlockSet all_blocks = 2 * last_block - 1;

struct Tile {
  // What the survey found. It lasts until cells change.
  BlockSet full = 0;      // wet enough to carry pressure
  BlockSet liquid = 0;    // with any runny liquid
  BlockSet stirred = 0;   // with a cell that has a speed of its own
  BlockSet roomy = 0;     // with any open cell
  BlockSet to_right = 0;  // open to the next block
  BlockSet to_below = 0;
  BlockSet clear = 0;      // with no closed cell
  BlockSet near_wall = 0;  // with one in reach of a tick's flow
  Kind kind = air_kind;    // of all its runny liquid
  bool has_riders = false;
  bool has_gas = false;

  // For this tick.
  BlockSet traced = 0;
  BlockSet claimed = 0;  // by a pool that has flowed
  BlockSet stopped = 0;
  BlockSet sky = 0;  // air that has been found to be open
  bool is_lively = false;
  // For the pool that is being worked on.
  BlockSet inside = 0;
  BlockSet fringe = 0;
  BlockSet outskirts = 0;
  BlockSet flooded = 0;  // air that has been searched
  BlockSet fresh = 0;    // scratch for one search

  Point place;      // its column of strips, and its row of blocks
  Strip strip = 0;  // of its first row
  BlockIndex first = 0;

  // What liquid could flow through. Where a wall divides a block, only the larger part is open.
  TileCells open{};
  TileCells wet{};     // open, and not air or gas: what a current carries
  TileCells runny{};   // wet, and a runny liquid; the rest of what is wet rides on it
  TileCells moving{};  // wet, with a speed of its own
  TileCells gas{};
  TileCells solids{};
  TileCells walled{};  // solids, and the pipes between them

  Index corner(int block) const { return first_cell(strip) + block * block_side; }
};

}  // namespace sandlot
