// The one sweep of `classic`, in which each row reacts and then moves. Its electricity is pulses.
#pragma once

#include "common/passes/sweep/sweeps.hpp"

namespace sandlot {

class CombinedSweep final : public Sweep {
 public:
  void run(const StepContext& step, bool everywhere) override;
};

}  // namespace sandlot
