// What this device can afford, judged by what its steps have been costing: how much to predict, and
// whether it can keep up with the stepped feed at all.
#pragma once

#include "common/sync/limits.hpp"

namespace sandlot {

class StepBudget {
 public:
  // On steps of the whole world.
  void spent(Micros time, int64_t steps, Micros now);
  // On steps of the player's own grains, of which there are so many.
  void spent_on_grains(Micros time, int64_t steps, size_t grains, Micros now);
  // On applying a frame of the cells feed.
  void spent_on_cells(Micros time, Micros now);
  // A world at rest is the cheapest of all.
  void rested();
  // Others are at work, so each frame may mean stepping through the whole lead again.
  void surprised(Micros now) { calm_from_ = now + calm_after_us; }

  // Eases the whole world's lead towards `wanted` if that can be afforded, and else to nothing, so
  // that the world is not seen to leap. `elapsed` ticks have passed since the last call.
  void plan(Tick wanted, Tick elapsed, Micros now);
  // How far the whole world may lead.
  Tick lead_ticks(Micros now) const;
  bool affords_whole_world() const { return lead_half_ticks_ == full_lead; }
  bool affords_grains(Micros now) const { return now >= grains_from_; }
  // Frames that are left to wait are acknowledged late, and the room then sends fewer.
  bool affords_cells(Micros now) const { return now >= cells_from_; }

  // Changes its answer only after a second of evidence, and with a wide gap between the two
  // thresholds, since each change costs a catch-up. `behind` says whether frames are piling up.
  bool can_keep_up(Micros now, Micros tick_us, bool behind);

 private:
  static constexpr Micros calm_after_us = 5'000'000;
  static constexpr Tick full_lead = 2 * max_lead_ticks + 1;

  Micros step_us_ = 0;
  Micros measured_at_ = 0;
  Micros calm_from_ = 0;
  bool affordable_ = true;
  Tick lead_half_ticks_ = 0;

  Micros grains_step_us_ = 0;
  Micros grains_from_ = 0;
  bool has_grains_ = false;
  Micros cells_from_ = 0;

  bool keeps_up_ = true;
  Micros evidence_since_ = 0;
  Micros steps_from_ = 0;  // when the stepped feed may be tried again
  Micros steps_wait_us_ = 0;
};

}  // namespace sandlot
