// The players of one room, and the inputs that they have sent and it has not yet applied.
//
// A seat outlives its connection for a while, so that a client who comes back with the same key is
// the same player and is told which of its inputs got through.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>

#include "common/history/tagged_simulation.hpp"
#include "server/access/secrets.hpp"
#include "server/limits.hpp"
#include "server/room/peer.hpp"

namespace sandlot {

struct Seat {
  Seat(PlayerId player, const SeatKey& seat_key, const Limits& limits, Micros now);

  // Does nothing while the player is away.
  void send(ServerMessage message) const;
  // Queues an input for its tick, or for `now` if that has passed. False if the queue is full.
  bool queue(Input input, Tick now);
  Command take_input();
  // Forgets the inputs that are waiting, as if they had never come.
  void drop_inputs();
  int64_t inputs_applied() const { return inputs_received - std::ssize(inputs); }

  PlayerId id;
  SeatKey key;
  Profile profile;

  Peer* peer = nullptr;  // null while the player is away
  Micros here_since;
  Micros heard_at = 0;

  Visitor visitor;
  Fingerprint receipt_key;  // empty if the client takes no receipts
  PersonId person = 0;
  Author author{};
  std::optional<Micros> drew_at;  // when they last drew or cleared
  Permissions permissions;
  Restrictions restrictions;
  UndoDepth undo_depth_sent;
  std::set<std::string> discoveries;  // that the player has been told of

  std::deque<Input> inputs;
  size_t paste_bytes_queued = 0;
  int64_t inputs_received = 0;
  bool last_input_refused = false;
  bool has_spawned = false;  // or else a character with this seat's id is from an earlier player

  Hover hover;
  bool hover_unsent = false;
  std::optional<Viewport> viewport;
  std::optional<PlayerId> follows;

  // How fast the player may send each kind of thing.
  TokenBucket commands;
  TokenBucket cells;
  TokenBucket chat;
  TokenBucket controls{{.per_second = 60, .burst = 60}};
  TokenBucket viewports{{.per_second = 20, .burst = 20}};
  TokenBucket repairs{repair_rate};
  std::string last_refusal;
  Micros last_refusal_at = 0;
};

class Seats {
 public:
  auto begin() { return seats_.begin(); }
  auto end() { return seats_.end(); }
  auto begin() const { return seats_.begin(); }
  auto end() const { return seats_.end(); }
  Seat* find(const SeatKey& key);
  Seat* find(PlayerId player);
  // A new seat. Those of players who have been away longest are given up to make room.
  Seat& add(const SeatKey& key, const Limits& limits, Micros now);
  // How many seats have a connection.
  int present() const;
  // The tick of the earliest input that is waiting; 0 if a command of the room's own is.
  std::optional<Tick> first_input_tick() const;

  Roster roster() const;
  Identities identities() const;
  Cursors all_cursors() const;
  // The next few cursors that have moved, taking players in turn.
  Cursors take_unsent_cursors(size_t most);

  // What the room itself will do in the next tick.
  std::vector<AuthoredCommand> room_commands;

 private:
  std::map<PlayerId, Seat> seats_;
  PlayerId cursor_turn_{};
};

}  // namespace sandlot
