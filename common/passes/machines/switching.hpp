// A machine that no wire touches is always on. One that a wire touches is on while that has power.
#pragma once

#include "common/passes/machines/parts.hpp"

namespace sandlot {

// `marks` is scratch.
void switch_machines(const StepContext& step, const Bitmap& parts, Bitmap& marks);
// No wire can touch the hub of a wheel, so a motor obeys any that comes near its piece's rim.
void switch_motors(const StepContext& step);

}  // namespace sandlot
