// Buoyancy within a pool that flows: oil rises, sand sinks and bubbles go up.
#pragma once

#include "common/base/chance.hpp"
#include "common/state/world.hpp"

namespace sandlot {

// Lets the heavier of two cells of `within` sink through the lighter, by chance.
void sort_by_weight(World& world, Dice dice, const Bitmap& within);

}  // namespace sandlot
