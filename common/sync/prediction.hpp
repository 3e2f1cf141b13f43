// The world as shown: a disposable copy of the confirmed one, run ahead with the player's own
// pending inputs, on the assumption that everyone else's brushes stay as they are.
#pragma once

#include "common/engine/step_count.hpp"
#include "common/sync/outbox.hpp"

namespace sandlot {

class Prediction {
 public:
  // Nothing must have copied from `confirmed` yet.
  Prediction(const World& confirmed, StepCount& count)
      : simulation_(World(confirmed.rules(), confirmed.size(), confirmed.seed())), count_(count) {}

  Simulation& simulation() { return simulation_; }

  // A world that has only been sent its cells cannot tell that nothing slow is left to happen.
  void note_rest(bool room_rests) { room_rests_ = room_rests; }
  // The confirmed world has done something that was not assumed.
  void invalidate() { stale_ = true; }

  // Rolls back if need be, and runs on to `tick`. Inputs stamped for later than that are painted on
  // top. With a `window_tick`, what they pour from `tick` until then is left to a Window. Their
  // Moves are left to the Cast.
  void update(Simulation& confirmed, const Outbox& outbox, PlayerId me, Tick tick,
              std::optional<Tick> window_tick);

 private:
  void roll_back(Simulation& confirmed, const Outbox& outbox);
  void run_to(Tick tick, Tick last_stamp, const Outbox& outbox, PlayerId me);

  Simulation simulation_;
  StepCount& count_;
  bool room_rests_ = false;
  bool stale_ = true;
  bool painted_early_ = false;
  int64_t inputs_applied_ = 0;
};

}  // namespace sandlot
