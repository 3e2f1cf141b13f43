// The replay that a published work is kept as: its world, and the next few seconds of it. Those
// hold what Box2D decides, so a browser can play them with no room.
#pragma once

#include "common/history/playback.hpp"

namespace sandlot {

struct ShortReplay {
  std::string file;
  int ticks = 0;
};

// It ends after `most_ticks`, when the world rests, or once it has cost `most_cost` of the
// processor.
ShortReplay record_short_replay(Snapshot world, int most_ticks, Micros most_cost);
// The world so many ticks into the replay, or at its end. Throws if the file is damaged.
Snapshot world_in_replay(std::string_view file, int64_t ticks);

}  // namespace sandlot
