// What happens at a pool's surface that blocks are too coarse to do by themselves.
#pragma once

#include "common/passes/flow/flowing.hpp"

namespace sandlot {

// A surface that is fast throws off drops.
void throw_spray(const Flowing& flowing);
// Ends the turn of the pool's cells that would otherwise fall or slide by themselves as well.
void hold_surface(const Flowing& flowing);

}  // namespace sandlot
