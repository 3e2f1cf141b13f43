// Decides when a room next has to run a tick, and lets the time pass in which it has to run none.
#pragma once

#include <optional>

#include "server/room/live_world.hpp"
#include "server/room/room_clock.hpp"

namespace sandlot {

struct TickCounters {
  int64_t run = 0;
  int64_t late = 0;  // by a whole tick or more
  Micros busy_us = 0;
};

class TickSchedule {
 public:
  TickSchedule(LiveWorld& world, const Seats& seats, Metrics& metrics, Micros now)
      : world_(world), seats_(seats), metrics_(metrics), clock_(now) {}

  // Whether time stands still, because nobody is watching and no command is waiting.
  bool suspended() const;
  // Brings the tick number up to date. The ticks of a resting room would change nothing, so they
  // are counted and not run. Those of a suspended room do not happen at all.
  void pass_idle_time(Micros now);
  // Nothing if no tick is needed until a message comes.
  std::optional<Micros> next_tick_at() const;
  // Accounts for a tick that has run.
  void note_tick(Micros began, Micros ended);

  // Takes up any change in the speed of the world.
  void follow_speed() { clock_.set_speed(world_.simulation().climate().speed); }

  const RoomClock& clock() const { return clock_; }
  const TickCounters& counters() const { return counters_; }

 private:
  LiveWorld& world_;
  const Seats& seats_;
  Metrics& metrics_;
  RoomClock clock_;
  TickCounters counters_;
};

}  // namespace sandlot
