// Blocks are too coarse to see into a pipe, so flow takes it for part of the wall.
#pragma once

#include "common/base/blocks.hpp"
#include "common/passes/levelling/flowing_pools.hpp"

namespace sandlot {

inline constexpr int pipe_reach_tiles = max_pipe_cells / block_side;

// The solids of a tile, and of those near enough to make a pipe with them.
struct SolidsAround {
  std::array<TileCells, 2 * pipe_reach_tiles + 1> column{};  // with the tile itself in the middle
  TileCells left{};
  TileCells right{};
};

// The tile's solids, and its cells that are in a pipe.
TileCells walled_cells(const SolidsAround& solids);

}  // namespace sandlot
