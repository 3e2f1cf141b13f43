// A valve, a sieve or a filter that lets a liquid through passes its pressure too, so the liquid on
// both sides of one is a single body.
#pragma once

#include "common/passes/levelling/bodies.hpp"

namespace sandlot {

// The cells that lie straight across such a screen from a run.
std::vector<Index> beyond_screens(const World& world, Run run);
// Wakes what lies on either side of each screen that has changed, however thick it is.
void wake_around_screens(World& world);

}  // namespace sandlot
