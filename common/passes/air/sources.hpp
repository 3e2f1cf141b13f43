// What adds air to a block, takes it away, or sets it moving.
#pragma once

#include "common/passes/air/passages.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

// Changes the pressure of the block that holds `cell`, and wakes the liquid there.
void add_pressure(const StepContext& step, Point cell, int amount);
// Lets out the gas that this tick's changes have made.
void release_puffs(const StepContext& step);
// Runs one block's fans and pumps.
void run_drive(const StepContext& step, const AirDrive& drive, const AirWays& ways);
// Lets air in or out through the top of the world, in a tile of the first row.
void vent_to_sky(Air& air, Point tile, const TileCells& open);
// Has levelling look again at the liquid in a tile and beside it.
void wake_liquid(World& world, Point tile);

}  // namespace sandlot
