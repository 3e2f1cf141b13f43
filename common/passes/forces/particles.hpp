// Particles, such as neutrons and photons, which fly in straight lines. A particle's speeds are
// only its direction.
//
// It can rest only in an empty cell. So one that passes through matter flies on until it is out,
// and may react with each cell on its way. What such a reaction gives off flies in the same tick.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

void fly_particles(const StepContext& step, bool everywhere);

}  // namespace sandlot
