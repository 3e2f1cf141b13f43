// A surface that is fast throws off drops, which blocks are too coarse to do by themselves.
#pragma once

#include "common/passes/retired/cell_flow/tiles.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

void throw_spray(const StepContext& step, const CellTile& tile, const Bitmap& carried,
                 const Bitmap& trapped_air);

}  // namespace sandlot
