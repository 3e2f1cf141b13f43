// The players of one room, and the inputs that they have sent and it has not yet applied.
//
// A seat outlives its connection for a while, so that a client who comes back with the same key is
// the same player and is told which of its inputs got through.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "common/sync/stage.hpp"
#include "server/limits.hpp"
#include "server/room/peer.hpp"

namespace sandlot {

struct Seat {
  PlayerId id{};
  SeatKey key{};
  Profile profile;
  Peer* peer = nullptr;  // null while the player is away
  Micros heard_at = 0;

  std::deque<Input> inputs;
  int64_t inputs_received = 0;
  int64_t inputs_applied() const { return inputs_received - std::ssize(inputs); }

  Hover hover;
  bool hover_unsent = false;
  std::optional<Gaze> gaze;
  std::optional<PlayerId> follows;
  Allowance chatter{chatter_rate};
};

class Seats {
 public:
  Seat* find(const SeatKey& key);
  Seat* find(PlayerId player);
  // A new seat. Those of players who have been away longest are given up to make room.
  Seat& add(const SeatKey& key, Micros now);
  int present() const;

  // Queues an input for its tick, or for `now` if that has passed. False if the queue is full.
  static bool queue(Seat& seat, Input input, Tick now);
  std::optional<Tick> first_stamp() const;
  // Applies what is due at the stage's tick, and returns it as the stepped feed should send it.
  std::vector<PlayerCommand> apply_due(Stage& stage, Micros now);

  Roster roster() const;
  Cursors all_cursors() const;
  // The next few cursors that have moved, taking players in turn.
  Cursors take_unsent_cursors();

 private:
  std::map<PlayerId, Seat> seats_;
  PlayerId cursor_turn_{};
};

}  // namespace sandlot
