// What happens on the bed of a pool that flows: grains settle where it is slow, and are picked up
// where it is fast.
#pragma once

#include "common/passes/retired/cell_flow/tiles.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

void settle_and_scour(const StepContext& step, const CellTile& tile, const Bitmap& carried);

}  // namespace sandlot
