// How much stepping has been done, in terms that do not depend on the device.
#pragma once

#include "common/engine/simulation.hpp"

namespace sandlot {

struct StepCount {
  int64_t steps = 0;
  int64_t awake_cells = 0;  // summed over the steps

  // Counts the step that `simulation` has just taken.
  void add(const Simulation& simulation) {
    ++steps;
    awake_cells += simulation.world().waking().stirred().count();
  }
};

}  // namespace sandlot
