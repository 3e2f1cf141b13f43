// Watches each run of a room's course, and vouches for those that make a time.
//
// The simulation itself puts the world back when a run opens, allows only what the course does, and
// counts the ticks. What it cannot know is seen here: that one player did it all, that the world
// was not replaced on the way, and that the ticks took no longer than they should.
#pragma once

#include "common/history/journal.hpp"
#include "server/room/finished_run.hpp"
#include "server/room/seats.hpp"

namespace sandlot {

class Referee {
 public:
  // Call it before each command is applied. `sender` is the seat that it came from, if any.
  void note(const AuthoredCommand& authored, const Simulation& simulation, const Seat* sender,
            Micros now);
  void note_replacement() { attempt_.reset(); }
  // Call it after each tick. Returns the run that has just been finished, if it makes a time.
  std::optional<FinishedRun> note_tick(const Simulation& simulation, Seats& seats, Micros now);

  // A player's best run of the course with this key, since the room was loaded. Null if there is
  // none.
  const FinishedRun* best_of(const Fingerprint& player, Checksum course) const;

 private:
  struct Attempt {
    PlayerId runner{};
    Fingerprint player;
    Micros began = 0;
    CheckpointHeader header;
    JournalPage page{};
    size_t commands = 0;
    Writer ghost{};
  };

  std::optional<Attempt> attempt_;
  std::map<Fingerprint, FinishedRun> best_;  // of the course that was last finished
};

}  // namespace sandlot
