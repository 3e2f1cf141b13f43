// What the stages of one pool's flow share.
#pragma once

#include "common/passes/flow/outline.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

struct Flowing {
  const StepContext& step;
  Tiles& tiles;
  const Pool& pool;
  const Current& current;
  Outline& outline;

  // Calls `visit(tile, part)` for each of the pool's tiles.
  template <class Visit>
  void for_each_tile(Visit visit) const {
    for (size_t i = 0; i < pool.tiles().size(); ++i)
      visit(*pool.tiles()[i], pool.blocks().tiles[i]);
  }
  Strip strip_in(const Tile& tile, int y) const {
    return tile.strip + y * step.world.layout().strip_stride();
  }
};

}  // namespace sandlot
