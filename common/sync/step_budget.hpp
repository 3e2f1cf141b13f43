// What this device can afford, judged by what its steps have been costing: how far to predict, and
// whether it can keep up with the stepped feed at all.
#pragma once

#include <algorithm>

#include "common/sync/limits.hpp"

namespace sandlot {

class StepBudget {
 public:
  void spent(Micros time, int steps, Micros now) {
    if (steps == 0) return;
    step_us_ += (time / steps - step_us_) / 4;
    measured_at_ = now;
    // One tick at a time, so that the world is not seen to stop or leap as the lead changes.
    const Tick affordable = std::clamp<Tick>(
        rollback_budget_us / std::max<Micros>(step_us_, 1) - steps_of_overhead, 0, max_lead_ticks);
    lead_ticks_ +=
        std::clamp<Tick>(affordable - lead_ticks_, affordable < lead_ticks_ / 2 ? -8 : -1, 1);
  }

  // A world at rest is the cheapest of all.
  void rested() {
    step_us_ = 0;
    lead_ticks_ = max_lead_ticks;
  }

  // A device that predicts nothing and follows cells takes no steps, and would never learn that
  // they have become cheap. Now and then it leads by a tick to find out.
  Tick lead_ticks(Micros now) const {
    return lead_ticks_ == 0 && now - measured_at_ > probe_interval_us ? 1 : lead_ticks_;
  }

  // Changes its answer only after a second of evidence, and with a wide gap between the two
  // thresholds, since each change costs a catch-up.
  bool can_keep_up(Micros now, Micros tick_us) {
    const bool evidence = keeps_up_ ? step_us_ > tick_us * 2 / 3 : step_us_ < tick_us / 3;
    if (!evidence) evidence_since_ = now;
    if (now - evidence_since_ >= micros_per_second) {
      keeps_up_ = !keeps_up_;
      evidence_since_ = now;
    }
    return keeps_up_;
  }

 private:
  // The confirmed world's own step; and copying and drawing, which cost about as much as another.
  static constexpr int steps_of_overhead = 2;
  static constexpr Micros probe_interval_us = 500'000;

  Micros step_us_ = 0;
  Micros measured_at_ = 0;
  Tick lead_ticks_ = max_lead_ticks;
  bool keeps_up_ = true;
  Micros evidence_since_ = 0;
};

}  // namespace sandlot
