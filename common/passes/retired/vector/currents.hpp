// Works out a pool's speeds for one tick, by pressure projection on a staggered (MAC) grid. The
// blocks' speeds are put on the faces between them, gravity is added, and then the pressure is
// found that leaves no block gaining or losing liquid.
#pragma once

#include "common/passes/retired/vector/tile.hpp"
#include "common/passes/vector/multigrid.hpp"

namespace sandlot {

// A grid of blocks that covers one pool and its fringe.
struct Currents {
  // Along rows or along columns. A face is kept with the block before it. Speeds are in fine parts.
  struct Axis {
    BlockField speed;     // of each block; the answer too
    BlockField stretch;   // how much faster the block's far face is than its near one
    BlockField aperture;  // of each face, in cells
    BlockField mobility;  // what a fall in pressure across it adds to its speed
    BlockField before;    // its speed, before gravity and pressure
    BlockField after;
  };

  // One with any block of the pool or its fringe, and its neighbours, which are null if unsurveyed.
  struct PoolTile {
    const CellTile* tile;
    const CellTile* right;
    const CellTile* below;
  };

  std::vector<PoolTile> tiles;  // for the caller to fill in
  Point origin;                 // the place of its first tile
  Size size;
  int gravity = fine_per_speed;  // what a tick adds to a downward speed
  Axis across;
  Axis down;
  BlockField inside;  // all ones for a block of the pool
  BlockField mass;
  BlockField fill;
  BlockField lightness;
  BlockField drag;
  std::vector<int> fringe;
  Multigrid solver;

  int first_block_of(const CellTile& tile) const {
    return (tile.place.y - origin.y) * size.width + (tile.place.x - origin.x) * tile_blocks;
  }
};

void find_currents(Currents& currents);

}  // namespace sandlot
