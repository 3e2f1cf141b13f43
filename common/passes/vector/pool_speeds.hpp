// Takes a pool's speeds from the Flow into the fields, and puts them back moved on by a tick.
#pragma once

#include "common/passes/vector/block_fields.hpp"
#include "common/state/flow.hpp"

namespace sandlot {

// Of the blocks inside a pool, each as the sum of its two speeds.
struct PoolSpeeds {
  int fastest = 0;
  int mean = 0;
};

// Sets the roles of the pool's inside and its fringe, and their speeds and pressures.
void load_pool(BlockFields& fields, const PoolBlocks& pool, const Flow& flow);
PoolSpeeds measure_speeds(const BlockFields& fields, PoolBlocks& pool);
// Moves the speeds on with the current, by semi-Lagrangian advection along rows and then along
// columns, and gives them to `flow`. Each block then has the speed of the liquid that arrives in
// it.
void advect_speeds(BlockFields& fields, PoolBlocks& pool, Flow& flow);
void unload_pool(BlockFields& fields, const PoolBlocks& pool);

}  // namespace sandlot
