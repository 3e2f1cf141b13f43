// What becomes of joints in a step. How they pull on pieces is for the server's mechanics.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// The pass. Joints that have lost an end, or are burnt, melted or eaten, snap. A rope that is tied
// to a motor's hub is wound in while that turns clockwise, and paid out while it turns the other
// way.
void tend_joints(const StepContext& step, bool everywhere);

}  // namespace sandlot
