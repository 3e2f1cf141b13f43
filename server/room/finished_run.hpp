// A run that one player has finished alone, as the room saw it.
#pragma once

#include "common/protocol/messages.hpp"
#include "server/access/secrets.hpp"

namespace sandlot {

// A ghost is where a run's character was, once in so many ticks.
inline constexpr int ticks_per_ghost_frame = 3;

struct FinishedRun {
  Checksum course = 0;  // its key
  Fingerprint player;
  Profile profile;
  int ticks = 0;
  int ink = 0;  // the cells that were drawn, which decide between equal times
  // The packed records that go before and after the course's keyframe, to make a replay.
  Bytes header{};
  Bytes page{};
  Bytes ghost{};  // for each frame, as varints: x and y in sixteenths of a cell, and the look

  bool beats(const FinishedRun& other) const {
    return std::pair(ticks, ink) < std::pair(other.ticks, other.ink);
  }
};

}  // namespace sandlot
