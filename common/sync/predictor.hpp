// Chooses what to run ahead of the confirmed world: all of it while that is cheap, and otherwise a
// window round what the player is doing.
//
// To go back to the confirmed world and through the whole lead in each frame would cost too much
// even for a window. So one window is shown and takes a step for each tick, while a second starts
// from the confirmed world and chases it. When it has caught up, the two change places.
#pragma once

#include <functional>
#include <memory>

#include "common/replica/replica.hpp"
#include "common/sync/prediction.hpp"
#include "common/sync/step_budget.hpp"
#include "common/sync/window.hpp"

namespace sandlot {

class Predictor {
 public:
  struct Links {
    const Outbox& outbox;
    StepBudget& budget;
    StepCount& count;
    const std::function<Micros()>& now;
  };
  Predictor(Replica& confirmed, Links links)
      : confirmed_(confirmed), links_(links), world_(confirmed.simulation().world(), links.count) {}

  Simulation& shown() { return world_.simulation(); }
  // The tick that the player's own doings are shown at. The rest of shown() may be earlier.
  Tick tick() const { return tick_; }

  // Someone else has done something.
  void note_surprise() { world_.invalidate(); }
  // The player's own inputs were late or refused, or the whole world has been sent again.
  void note_mistake();

  // The room will keep the player out of these cells.
  void assume_fence(PlayerId me, const Fence& fence);

  // Runs on towards `present`, the tick that an input made now is in time for.
  void predict(PlayerId me, Tick present);
  // For a client that cannot step: shows the confirmed world, with pending inputs painted on it.
  void paint_inputs(PlayerId me);

 private:
  void run_windows(PlayerId me, Tick elapsed);
  Window::Work work_so_far(PlayerId me);
  PieceId piece_in_hand(PlayerId me);

  Replica& confirmed_;
  Links links_;
  Prediction world_;
  std::pair<PlayerId, Fence> own_fence_;
  Tick tick_ = 0;
  std::optional<Material> last_poured_;  // while the whole world had a lead
  Tick last_poured_at_ = 0;

  // They are made when first needed, since each holds a world.
  std::unique_ptr<Window> window_;
  std::unique_ptr<Window> chaser_;
  bool shows_window_ = false;
  bool window_is_wrong_ = false;
  bool is_chasing_ = false;
  Micros chase_us_ = 0;  // spent on this chase
  Tick chase_from_ = 0;  // when the next may begin
};

}  // namespace sandlot
