// How much explosive goes off as one blast.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

struct Charge {
  Index middle = 0;
  int cells = 0;
};

// Takes the lump of high explosive that a blast is in out of the world. A lump goes off all at
// once, from its middle. A long strip of it goes off a stretch at a time.
Charge take_lump(const StepContext& step, const Blast& blast);

}  // namespace sandlot
