// When a clear, a load or a restore is taken back, what people have drawn since is not lost with
// it.
#pragma once

#include "common/history/tagged_simulation.hpp"

namespace sandlot {

// The commands that draw in `past` what is left in `present` of the steps that were begun since.
// Each author's are their own, so they can undo them. A solid gives way to any that `past` has in
// its place, and grains go on top of what is there.
std::vector<AuthoredCommand> work_since(const TaggedSimulation& past,
                                        const TaggedSimulation& present);

}  // namespace sandlot
