#include "common/sync/prediction.hpp"

#include <limits>

namespace sandlot {

int Prediction::update(Stage& confirmed, const Outbox& outbox, PlayerId me, Tick tick) {
  if (stale_ || tick < stage_.tick() || inputs_applied_ < outbox.applied() ||
      stage_.tick() < confirmed.tick() || (painted_early_ && tick > stage_.tick())) {
    roll_back(confirmed, outbox);
  }

  constexpr Tick never = std::numeric_limits<Tick>::max();
  const auto next_stamp = [&] {
    const auto next = static_cast<size_t>(inputs_applied_ - outbox.applied());
    return next < outbox.pending().size() ? outbox.pending()[next].tick : never;
  };
  const auto apply_next = [&] {
    stage_.apply(me, outbox.pending()[inputs_applied_++ - outbox.applied()].command);
  };

  int steps = 0;
  while (true) {
    while (next_stamp() <= stage_.tick()) apply_next();
    if (stage_.tick() >= tick) break;
    if (stage_.resting()) {
      stage_.skip_to(std::min(next_stamp(), tick));
    } else {
      stage_.advance();
      ++steps;
    }
  }
  while (next_stamp() != never) {
    apply_next();
    painted_early_ = true;
  }
  return steps;
}

void Prediction::roll_back(Stage& confirmed, const Outbox& outbox) {
  stage_.world().copy_from(confirmed.world());
  stage_.restore(confirmed.tick(), confirmed.world().tick(), confirmed.paused(), confirmed.hands());

  inputs_applied_ = outbox.applied();
  stale_ = false;
  painted_early_ = false;
  ++rollbacks_;
}

}  // namespace sandlot
