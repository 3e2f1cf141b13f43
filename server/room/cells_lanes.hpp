// Lets a slow device or a thin link follow the cells feed at a lower frame rate, where it would
// otherwise fall behind and catch up by turns.
//
// A reader in lane 0 gets every frame, one in lane 1 every second, and one in lane 2 every fourth.
// A lane's frame holds all that has changed since its last, and is encoded once for all in it.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "common/base/bitmap.hpp"
#include "server/limits.hpp"

namespace sandlot {

inline constexpr int cells_lane_count = 3;

class CellsLanes {
 public:
  explicit CellsLanes(const Layout& layout)
      : since_last_frame_(layout), changed_(cells_lane_count, Bitmap(layout)) {}

  void note_changes(const Bitmap& dirty) { since_last_frame_.add(dirty); }
  void next_frame(bool for_every_lane) {
    for (int lane = 0; lane < cells_lane_count; ++lane) {
      if (is_due(lane)) changed_[lane].clear();
      changed_[lane].add(since_last_frame_);
    }
    since_last_frame_.clear();
    frame_ = for_every_lane ? 0 : frame_ + 1;
  }
  // Whether the lane gets this frame. If so, every faster one does too.
  bool is_due(int lane) const { return frame_ % (1U << lane) == 0; }
  const Bitmap& changed(int lane) const { return changed_[lane]; }

 private:
  Bitmap since_last_frame_;
  std::vector<Bitmap> changed_;
  unsigned frame_ = 0;
};

// Picks a reader's lane from how long its frames wait to be acknowledged.
class LaneChoice {
 public:
  int lane() const { return lane_; }

  // A frame has been acknowledged after `lag`, and the next has been waiting for `backlog`, which
  // may be longer than the best lag by `tolerance`.
  void note_ack(Micros lag, Micros backlog, Micros tolerance, Micros now) {
    // The best lag is slowly forgotten, since a link may have become longer.
    const Micros remembered = best_lag_ ? *best_lag_ + (now - acked_at_) / 200 : lag;
    best_lag_ = std::min(lag, remembered);
    acked_at_ = now;
    if (backlog > *best_lag_ + tolerance) return slow_down(now);
    if (lane_ == 0 || now - strained_at_ < calm_us_) return;
    --lane_;
    strained_at_ = now;
    if (std::exchange(on_trial_, true)) calm_us_ = min_lane_trial_wait_us;
  }

  void slow_down(Micros now) {
    const Micros calm_for = now - std::exchange(strained_at_, now);
    // The last change takes a while to show in the acknowledgements.
    if (lane_ == cells_lane_count - 1 || now < next_change_at_) return;
    ++lane_;
    next_change_at_ = now + max_cells_lag_us / 2;
    if (std::exchange(on_trial_, false)) calm_us_ = std::min(2 * calm_us_, max_lane_trial_wait_us);
    if (calm_for > max_lane_trial_wait_us) calm_us_ = min_lane_trial_wait_us;
  }

 private:
  int lane_ = 0;
  std::optional<Micros> best_lag_;
  Micros acked_at_ = 0;
  Micros strained_at_ = 0;
  Micros next_change_at_ = 0;
  Micros calm_us_ = min_lane_trial_wait_us;  // without strain, before a faster lane is tried
  bool on_trial_ = false;                    // whether the last change was to a faster lane
};

}  // namespace sandlot
