// A cell's speed is either its own or its block's. These pass it from one to the other, so the rest
// of the rules can push liquid by giving its cells a speed, and know nothing of blocks.
#pragma once

#include "common/passes/flow/flowing.hpp"

namespace sandlot {

// Gives each block the momentum of its cells that have a speed of their own.
void absorb_speeds(const Flowing& flowing);
// Takes those speeds from the cells. Riders keep theirs, unless the pool is `stopping`.
void take_speeds(const Flowing& flowing, bool stopping);
// Gives the speeds that these blocks had in the last tick to their cells, but for those that have
// one already, and the `carried` ones.
void release_cells(const Flowing& flowing, const Tile& tile, BlockSet blocks,
                   const TileCells& carried);

}  // namespace sandlot
