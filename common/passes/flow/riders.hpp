// What a current carries that is not its liquid: grains, thick drops, fish and bubbles. Each is
// moved by itself. Grains settle on the bed where the current is slow, and are picked up where it
// is fast.
#pragma once

#include "common/passes/flow/flowing.hpp"

namespace sandlot {

void carry_riders(const Flowing& flowing);
void settle_and_scour(const Flowing& flowing);

}  // namespace sandlot
