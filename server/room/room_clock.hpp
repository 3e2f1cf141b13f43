// When a room's ticks are due: 60 a second times its speed, or as many as it can afford.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "common/state/climate.hpp"
#include "server/limits.hpp"

namespace sandlot {

class RoomClock {
 public:
  explicit RoomClock(Micros now) : due_(now) {}

  // When the next tick should run.
  Micros due() const { return due_; }
  Micros tick_us() const { return tick_us_; }
  Tick ticks_due(Micros now) const { return now < due_ ? 0 : (now - due_) / tick_us_ + 1; }
  // The time in thousandths of a tick, by which clients set their clocks.
  Milliticks reading(Tick next_tick, Micros now) const {
    return std::max<Milliticks>(next_tick * 1000 + (now - due_) * 1000 / tick_us_, 0);
  }

  void pass(Tick ticks) { due_ += ticks * tick_us_; }
  // Gives up whatever time the room is behind by.
  void slip(Micros now) { due_ = std::max(due_, now); }

  // Takes the speed that the room has been set to.
  void set_speed(int speed) {
    const Micros wanted = normal_tick_us * normal_speed / speed;
    if (std::exchange(shortest_us_, wanted) != wanted) tick_us_ = wanted;
  }

  // Notes what a tick cost. That seldom changes the pace.
  void note_cost(Micros cost, Micros now) {
    // One tick that the system held up says little about the next.
    cost_us_ += (std::min(cost, 3 * tick_us_) - cost_us_) / 8;
    const Micros wanted = std::clamp(cost_us_ * 5 / 4, shortest_us_, 10 * micros_per_second);
    const bool worth_it = wanted == shortest_us_ || std::abs(wanted - tick_us_) > tick_us_ / 8;
    if (!worth_it || wanted == tick_us_ || now - changed_at_ < micros_per_second / 2) return;
    tick_us_ = wanted;
    changed_at_ = now;
  }

  // Returns to the pace that it was set to, since rest costs nothing.
  void note_rest() {
    cost_us_ = 0;
    tick_us_ = shortest_us_;
  }

 private:
  Micros due_;
  Micros tick_us_ = normal_tick_us;
  Micros shortest_us_ = normal_tick_us;
  Micros cost_us_ = 0;
  Micros changed_at_ = 0;
};

}  // namespace sandlot
