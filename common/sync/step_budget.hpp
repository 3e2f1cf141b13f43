// What this device can afford, judged by what its steps have been costing: how much to predict, and
// whether it can keep up with the stepped feed at all.
#pragma once

#include "common/sync/limits.hpp"

namespace sandlot {

class StepBudget {
 public:
  // On steps of the whole world.
  void spent(Micros time, int64_t steps, Micros now);
  // On such steps in the worker, whose thread may be quicker than this one.
  void spent_by_worker(Micros time, int64_t steps, Micros now);
  // On taking a window, with so many of the player's own cells, on by so many ticks.
  void spent_on_window(Micros time, Tick ticks, size_t cells, Micros now);
  // On applying a frame of the cells feed.
  void spent_on_cells(Micros time, Micros now);
  // On applying any frame, which may have been rough.
  void spent_on_rough_cells(const std::optional<RoughCells>& rough, Micros time, Micros now);
  // Until the worker has measured some, steps are taken to be too dear for this thread.
  void expect_dear_steps();
  // A world at rest is the cheapest of all.
  void rested();
  // Others are at work, so each frame may mean stepping through the whole lead again.
  void surprised(Micros now) { calm_from_ = now + calm_after_us; }

  // Eases the whole world's lead towards `wanted` if that can be afforded, and else to nothing, so
  // that the world is not seen to leap. `elapsed` ticks have passed since the last call.
  void plan(Tick wanted, Tick elapsed, Micros now);
  // How far the whole world may lead.
  Tick lead_ticks(Micros now) const;
  // Whether such a lead costs too much even to ease away. If so, there is none from now.
  bool must_drop_lead(Tick lead);
  bool affords_whole_world() const { return lead_half_ticks_ == full_lead; }
  bool affords_window(Micros now) const { return now >= window_from_; }
  // For how many ticks a window may follow each of the player's cells.
  Tick window_life() const { return window_life_; }
  // Frames that are left to wait are acknowledged late, and the room then sends fewer.
  bool affords_cells(Micros now) const { return now >= cells_from_; }

  // Whether steps cost enough to be worth handing to a worker and back.
  bool wants_worker(Micros tick_us);
  // Changes its answer only after a second of evidence, and with a wide gap between the two
  // thresholds, since each change costs a catch-up. `behind` says whether frames are piling up.
  bool can_keep_up(Micros now, Micros tick_us, bool behind, bool has_worker);

 private:
  static constexpr Micros calm_after_us = 5'000'000;
  static constexpr Tick full_lead = 2 * max_lead_ticks + 1;

  void follow(double& mean, double sample, Micros now);
  Micros step_us() const { return static_cast<Micros>(step_us_); }

  double step_us_ = 0;
  bool is_a_guess_ = false;
  double rough_load_ = 0;      // grows with the room's work, and with this device's slowness
  double worker_step_us_ = 0;  // 0 unless it is taking the steps
  bool wants_worker_ = false;
  Micros dear_run_us_ = 0;  // spent on dear steps since the last cheap one
  Micros measured_at_ = 0;
  Micros calm_from_ = 0;
  bool affordable_ = true;
  Tick lead_half_ticks_ = 0;

  Micros window_tick_us_ = 0;
  Micros window_from_ = 0;
  Tick window_life_ = longest_fall_ticks;
  bool has_own_cells_ = false;
  Micros cells_from_ = 0;

  bool keeps_up_ = true;
  Micros evidence_since_ = 0;
  std::optional<Micros> retried_at_;
  Micros steps_from_ = 0;  // when the stepped feed may be tried again
  Micros steps_wait_us_ = 0;
};

}  // namespace sandlot
