// The passes that most worlds never need are left out of the page's first load. This says when a
// world needs them, so that the page can fetch them and hold its steps back meanwhile.
#pragma once

#include "common/engine/simulation.hpp"

namespace sandlot {

// Whether its next step may depend on a pass for which is_seldom() holds.
bool needs_seldom_passes(const Simulation& simulation);
// Whether the command may make that so.
bool needs_seldom_passes(const Ruleset& rules, const Command& command);

}  // namespace sandlot
