// Brings a pool's cells to its new outline. Only places that are to hold another kind are written:
// at the surface, between two liquids, and round dye. Liquid that leaves one place arrives at
// another in the same tick, as if it had pushed along all that lies between.
#pragma once

#include "common/passes/flow/exchange.hpp"
#include "common/passes/flow/flowing.hpp"

namespace sandlot {

void transport_cells(const Flowing& flowing, Exchange& exchange);

}  // namespace sandlot
