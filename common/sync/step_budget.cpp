#include "common/sync/step_budget.hpp"

#include <algorithm>

namespace sandlot {
namespace {

// The confirmed world's own step; and copying and drawing, which cost about as much as another.
constexpr int steps_of_overhead = 2;
// A lone painter seldom rolls back, so can afford for that to cost so many times more.
constexpr int calm_allowance = 3;
constexpr Micros min_probe_interval_us = 500'000;
constexpr int probe_one_in = 40;  // of the time
constexpr Micros grains_retry_us = 5'000'000;
// Applying cells may take one part in so many of the time, and unpacking and drawing them take as
// much again. They get less while the player's own grains need their share.
constexpr int cells_one_in = 4;
constexpr int cells_beside_grains_one_in = 9;
constexpr Micros max_cells_wait_us = 250'000;
constexpr Micros min_steps_wait_us = 10'000'000;
constexpr Micros max_steps_wait_us = 80'000'000;

}  // namespace

void StepBudget::spent(Micros time, int64_t steps, Micros now) {
  if (steps == 0) return;
  const bool seldom = now - measured_at_ > min_probe_interval_us;
  step_us_ += (time / steps - step_us_) / (seldom ? 2 : 8);
  measured_at_ = now;
}

void StepBudget::spent_on_grains(Micros time, int64_t steps, size_t grains, Micros now) {
  has_grains_ = grains > 0;
  // One step that the system held up says little about the next.
  if (steps > 0) {
    grains_step_us_ += (std::min(time / steps, 2 * grains_budget_us) - grains_step_us_) / 8;
  }
  if (grains_step_us_ <= grains_budget_us && grains <= max_own_grains) return;
  grains_step_us_ = 0;
  grains_from_ = now + grains_retry_us;
}

void StepBudget::spent_on_cells(Micros time, Micros now) {
  const int one_in = std::exchange(has_grains_, false) ? cells_beside_grains_one_in : cells_one_in;
  // Frames are applied only at updates, so a little of a wait that ran over counts towards this
  // one.
  const Micros from = std::max(cells_from_, now - time - max_frames_budget_us);
  cells_from_ = from + std::min(time * one_in, max_cells_wait_us);
}

void StepBudget::rested() {
  step_us_ = 0;
  affordable_ = true;
  lead_half_ticks_ = full_lead;
}

void StepBudget::plan(Tick wanted, Tick elapsed, Micros now) {
  const Micros limit = rollback_budget_us * (now >= calm_from_ ? calm_allowance : 1);
  const auto cost_of = [&](Tick lead) { return (lead + steps_of_overhead) * step_us_; };
  affordable_ = cost_of(wanted) <= (affordable_ ? limit : limit * 2 / 3);
  if (affordable_ && affords_whole_world()) return;

  const Tick lead = std::min(lead_half_ticks_, 2 * wanted);
  elapsed = std::clamp<Tick>(elapsed, 0, max_lead_ticks);
  if (affordable_) {
    lead_half_ticks_ = lead + elapsed >= 2 * wanted ? full_lead : lead + elapsed;
  } else {
    // The world runs at half its speed meanwhile, or stands still if even that costs too much.
    const bool urgent = cost_of(lead / 2) > 2 * rollback_budget_us;
    lead_half_ticks_ = std::max<Tick>(lead - elapsed * (urgent ? 2 : 1), 0);
  }
}

// A device that follows cells takes no steps, and would never learn that they have become cheap.
// Now and then it leads by a tick to find out.
Tick StepBudget::lead_ticks(Micros now) const {
  const bool probe = now - measured_at_ > std::max(min_probe_interval_us, probe_one_in * step_us_);
  return std::max<Tick>(lead_half_ticks_ / 2, probe ? 1 : 0);
}

bool StepBudget::can_keep_up(Micros now, Micros tick_us, bool behind) {
  const bool cheap = step_us_ < tick_us / 3;
  const bool slow = behind || step_us_ > tick_us * 2 / 3;
  if (!(keeps_up_ ? slow : cheap && now >= steps_from_)) evidence_since_ = now;
  if (now - evidence_since_ < micros_per_second) return keeps_up_;
  // It is the rest of a frame that leaves no time for cheap steps, and only trying can tell when
  // that has changed.
  if (keeps_up_ && cheap) {
    const bool again = steps_wait_us_ > 0 && now - steps_from_ < max_steps_wait_us;
    steps_wait_us_ = again ? std::min(2 * steps_wait_us_, max_steps_wait_us) : min_steps_wait_us;
    steps_from_ = now + steps_wait_us_;
  }
  keeps_up_ = !keeps_up_;
  evidence_since_ = now;
  return keeps_up_;
}

}  // namespace sandlot
