// Chooses what to run ahead of the confirmed world: all of it while that is cheap, and otherwise
// only the player's own grains.
#pragma once

#include <functional>
#include <memory>

#include "common/sync/own_grains.hpp"
#include "common/sync/replica.hpp"
#include "common/sync/step_budget.hpp"

namespace sandlot {

class Predictor {
 public:
  struct Links {
    const Outbox& outbox;
    StepBudget& budget;
    StepCount& count;
    const std::function<Micros()>& now;
  };
  // `confirmed` must still be blank.
  Predictor(Replica& confirmed, Links links)
      : confirmed_(confirmed), links_(links), world_(confirmed.simulation(), links.count) {}

  Simulation& shown() { return world_.simulation(); }
  // The tick that the player's own grains are shown at. The rest of shown() may be earlier.
  Tick tick() const { return tick_; }
  int64_t rollbacks() const { return world_.rollbacks(); }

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
  void note_pouring();
  void show_grains_apart(bool apart);

  Replica& confirmed_;
  Links links_;
  Prediction world_;
  std::unique_ptr<OwnGrains> grains_;  // made when it is first needed, since it holds a world
  std::pair<PlayerId, Fence> own_fence_;
  bool grains_apart_ = false;
  Tick tick_ = 0;
  std::optional<Material> last_poured_;
  Tick last_poured_at_ = 0;
};

}  // namespace sandlot
