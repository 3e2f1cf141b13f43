#include "common/sync/prediction.hpp"

#include "common/sync/window.hpp"

namespace sandlot {

void Prediction::update(Simulation& confirmed, const Outbox& outbox, PlayerId me, Tick tick,
                        std::optional<Tick> window_tick) {
  if (stale_ || tick < simulation_.tick() || inputs_applied_ < outbox.applied() ||
      simulation_.tick() < confirmed.tick() || (painted_early_ && tick > simulation_.tick())) {
    roll_back(confirmed, outbox);
  }
  if (!painted_early_) run_to(tick, window_tick ? tick - 1 : tick, outbox, me);
  while (const Input* input = outbox.find(inputs_applied_)) {
    const bool is_for_window =
        window_tick && input->tick <= *window_tick && pours(simulation_.rules(), input->command);
    if (!is_for_window && !is<Move>(input->command)) simulation_.apply(me, input->command);
    ++inputs_applied_;
    painted_early_ = true;
  }
}

void Prediction::run_to(Tick tick, Tick last_stamp, const Outbox& outbox, PlayerId me) {
  while (true) {
    const Input* next = outbox.find(inputs_applied_);
    if (next != nullptr && next->tick <= std::min(simulation_.tick(), last_stamp)) {
      simulation_.apply(me, next->command);
      ++inputs_applied_;
    } else if (simulation_.tick() >= tick) {
      break;
    } else if (simulation_.resting() || (room_rests_ && outbox.pending().empty())) {
      simulation_.skip_to(next != nullptr ? std::min(next->tick, tick) : tick);
    } else {
      simulation_.advance();
      count_.add(simulation_);
    }
  }
}

void Prediction::roll_back(Simulation& confirmed, const Outbox& outbox) {
  simulation_.copy_from(confirmed);
  inputs_applied_ = outbox.applied();
  stale_ = false;
  painted_early_ = false;
}

}  // namespace sandlot
