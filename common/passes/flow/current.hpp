// A pool's speeds in one tick, as cells feel them.
#pragma once

#include "common/passes/flow/tiles.hpp"
#include "common/state/flow.hpp"
#include "common/state/world.hpp"

namespace sandlot {

// How far each cell of a block goes in this tick, in reading order.
struct Strides {
  std::array<int16_t, block_cells> across;
  std::array<int16_t, block_cells> down;
};

// Where the liquid comes from that arrives in each cell of a block, from the block's corner.
using Sources = std::array<int16_t, block_cells>;

class Current {
 public:
  Current(const World& world, Tiles& tiles);

  // In fine parts.
  Point velocity(BlockIndex at) const { return {fields_.across.speed[at], fields_.down.speed[at]}; }
  // `state` with the speeds of a block, as the cell at `cell` rounds them.
  State carried(State state, BlockIndex at, Index cell) const {
    return with_speeds(state, velocity(at), cell);
  }
  State with_speeds(State state, Point fine, Index cell) const;
  // For a block of the pool or its outskirts.
  Strides strides(const Tile& tile, int block) const;
  // The same, for the block as a whole.
  Point stride_of(const Tile& tile, int block) const;
  // None is beyond a wall. If the block `peels` off a ceiling, what comes from there is the
  // ceiling.
  Sources sources(const Tile& tile, int block, bool peels = false) const;

 private:
  bool may_meet_wall(Index corner, const Strides& strides) const;
  Index trace_back(Index from, Point by, bool peels) const;

  const BlockFields& fields_;
  const Bitmap& open_;
  int stride_;
  uint32_t phase_;
};

}  // namespace sandlot
