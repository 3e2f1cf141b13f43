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
// A step is for the worker if it takes over one part in so many of a tick.
constexpr int worker_one_in = 6;
// Code that runs for the first time is slow, so steps must have been dear for this long on end.
constexpr Micros sure_run_us = 3 * normal_tick_us;
constexpr Micros window_retry_us = 5'000'000;
// Applying cells may take one part in so many of the time, and unpacking and drawing them take as
// much again. They get less while the player's own cells need their share.
constexpr int cells_one_in = 4;
constexpr int cells_beside_window_one_in = 9;
constexpr Micros max_cells_wait_us = 250'000;
constexpr Micros min_steps_wait_us = 10'000'000;
constexpr Micros max_steps_wait_us = 80'000'000;

}  // namespace

void StepBudget::spent(Micros time, int64_t steps, Micros now) {
  if (steps == 0) return;
  const bool seldom =
      std::exchange(is_a_guess_, false) || now - measured_at_ > min_probe_interval_us;
  step_us_ += (static_cast<double>(time) / steps - step_us_) / (seldom ? 2 : 8);
  dear_run_us_ = time / steps > normal_tick_us / 2 / worker_one_in
                     ? dear_run_us_ + std::min(time, normal_tick_us)
                     : 0;
  measured_at_ = now;
}

// While this thread takes no steps, their cost is taken to grow and shrink with another measure.
void StepBudget::follow(double& mean, double sample, Micros now) {
  const double before = std::exchange(mean, mean > 0 ? mean + (sample - mean) / 8 : sample);
  if (before > 0) step_us_ *= mean / before;
  dear_run_us_ = sure_run_us;
  measured_at_ = now;
}

void StepBudget::spent_by_worker(Micros time, int64_t steps, Micros now) {
  follow(worker_step_us_, static_cast<double>(time + 1) / static_cast<double>(steps), now);
  step_us_ = std::max(worker_step_us_, std::exchange(is_a_guess_, false) ? 0 : step_us_);
}

void StepBudget::spent_on_rough_cells(const std::optional<RoughCells>& rough, Micros time,
                                      Micros now) {
  if (!rough) return void(rough_load_ = 0);
  // The constants stand for what any frame, and any step, costs however small it is.
  const double slowness =
      static_cast<double>(time + 100) / static_cast<double>(rough->delta.size() + 2000);
  follow(rough_load_, slowness * static_cast<double>(rough->awake_cells + 1000), now);
}

void StepBudget::expect_dear_steps() {
  step_us_ = std::max(step_us_, double{normal_tick_us} / 2);
  is_a_guess_ = true;
  dear_run_us_ = sure_run_us;
  worker_step_us_ = 0;
  lead_half_ticks_ = 0;
}

bool StepBudget::must_drop_lead(Tick lead) {
  if (lead <= 1 || lead * step_us() <= max_frames_budget_us) return false;
  lead_half_ticks_ = 0;
  return true;
}

void StepBudget::spent_on_window(Micros time, Tick ticks, size_t cells, Micros now) {
  has_own_cells_ = cells > 0;
  if (ticks <= 0) return;
  // One update that the system held up says little about the next.
  const Tick weight = std::min<Tick>(ticks, 16);
  window_tick_us_ += (std::min(time / ticks, 4 * window_budget_us) - window_tick_us_) * weight / 32;
  const Micros budget = window_budget_us / (ticks > 3 ? 3 : 1);
  const Tick change = window_tick_us_ > budget ? -8 * ticks : ticks;
  window_life_ = std::clamp<Tick>(window_life_ + change, 0, longest_fall_ticks);
  if ((window_tick_us_ <= 2 * budget || window_life_ > 0) && cells <= max_window_cells) return;
  window_tick_us_ = 0;
  window_from_ = now + window_retry_us;
}

void StepBudget::spent_on_cells(Micros time, Micros now) {
  const int one_in =
      std::exchange(has_own_cells_, false) ? cells_beside_window_one_in : cells_one_in;
  // Frames are applied only at updates, so a little of a wait that ran over counts towards this
  // one.
  const Micros from = std::max(cells_from_, now - time - max_frames_budget_us);
  cells_from_ = from + std::min(time * one_in, max_cells_wait_us);
}

void StepBudget::rested() {
  step_us_ = 0;
  dear_run_us_ = 0;
  affordable_ = true;
  lead_half_ticks_ = full_lead;
}

void StepBudget::plan(Tick wanted, Tick elapsed, Micros now) {
  const Micros limit = rollback_budget_us * (now >= calm_from_ ? calm_allowance : 1);
  const auto cost_of = [&](Tick lead) { return (lead + steps_of_overhead) * step_us(); };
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
  const bool probe = !is_a_guess_ && worker_step_us_ == 0 &&
                     now - measured_at_ > std::max(min_probe_interval_us, probe_one_in * step_us());
  return std::max<Tick>(lead_half_ticks_ / 2, probe ? 1 : 0);
}

bool StepBudget::wants_worker(Micros tick_us) {
  const Micros dear_us = std::min(tick_us, normal_tick_us) / worker_one_in;
  wants_worker_ =
      wants_worker_ ? step_us() > dear_us / 2 : step_us() > dear_us && dear_run_us_ >= sure_run_us;
  if (!wants_worker_) worker_step_us_ = 0;
  return wants_worker_;
}

bool StepBudget::can_keep_up(Micros now, Micros tick_us, bool behind, bool has_worker) {
  const bool cheap = step_us() < (has_worker ? tick_us * 2 / 3 : tick_us / 3);
  const bool slow = behind || (has_worker ? static_cast<Micros>(worker_step_us_) > tick_us
                                          : step_us() > tick_us * 2 / 3);
  if (!(keeps_up_ ? slow : cheap && now >= steps_from_)) evidence_since_ = now;
  const bool hopeless = keeps_up_ && static_cast<Micros>(worker_step_us_) > tick_us * 3 / 2;
  if (now - evidence_since_ < micros_per_second / (hopeless ? 3 : 1)) return keeps_up_;
  // If steps seemed cheap and still could not be afforded, only trying can tell when they can.
  const bool again = retried_at_ && now - *retried_at_ < max_steps_wait_us / 4;
  if (keeps_up_ && (cheap || again)) {
    steps_wait_us_ =
        std::clamp(again ? 2 * steps_wait_us_ : 0, min_steps_wait_us, max_steps_wait_us);
    steps_from_ = now + steps_wait_us_;
  }
  if (!keeps_up_) retried_at_ = now;
  keeps_up_ = !keeps_up_;
  worker_step_us_ = 0;
  is_a_guess_ = false;
  evidence_since_ = now;
  return keeps_up_;
}

}  // namespace sandlot
