// Works out a pool's speeds for one tick, by pressure projection on a staggered (MAC) grid. The
// blocks' speeds are put on the faces between them, gravity and the last tick's pressure are added,
// and then the pressure is corrected so that no block gains or loses liquid.
#pragma once

#include "common/passes/vector/block_fields.hpp"
#include "common/passes/vector/multigrid.hpp"
#include "common/state/flow.hpp"

namespace sandlot {

// `gravity` is what a tick adds to a downward speed.
void project_speeds(BlockFields& fields, const PoolBlocks& pool, int gravity, Multigrid& solver);

}  // namespace sandlot
