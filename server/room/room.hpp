// One world and the people in it. A room is a state machine with no thread and no socket: it is
// handed messages, reads the clock that it is given, and says when it next wants to run.
//
// Room itself only hands each message to the part whose job it is, and runs the ticks and timers.
// Each part is given those declared before it that it needs, and never the Room.
#pragma once

#include <memory>
#include <optional>

#include "server/room/chat.hpp"
#include "server/room/command_gate.hpp"
#include "server/room/entrance.hpp"
#include "server/room/presence.hpp"
#include "server/room/removals.hpp"
#include "server/room/room_contents.hpp"

namespace sandlot {

// What players are told when a room halts because its lease could not be renewed.
inline constexpr std::string_view lease_ran_out = "the server has lost touch with its database";

class Room {
 public:
  // `epoch` differs each time that a room is loaded, so that a client can tell.
  Room(RoomContents contents, uint64_t epoch, RoomOptions options, TimeSource now);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  void connect(std::shared_ptr<Peer> peer, std::string address = {});
  // A message that is bad in any way closes its connection and does nothing else.
  void receive(Peer& peer, ByteView bytes);
  void disconnect(Peer& peer) { connections_.remove(peer); }
  // Sends everyone away, and whoever comes later.
  void shut(CloseCode code, const std::string& reason) { connections_.shut(code, reason); }
  // Shuts a room that will be loaded again, after telling each player which inputs it has kept.
  void shut_for_restart(const std::string& reason);

  // Runs a tick if one is due. Returns when to call again, or nothing if only a message can matter.
  std::optional<Micros> update();
  // Hands all that is unsaved to the archive. Returns whether the archive could take it.
  bool save() { return recorder().flush(false, now_()); }
  // Applies every input that is waiting, and saves. Returns whether the archive could take it all.
  bool flush(bool with_checkpoint);
  // Carries out the room's own commands at once, in a tick that may be early.
  void hurry();
  // Whether it has stopped for good, because another server may have it now.
  bool halted() const { return halted_; }

  Controls& controls() { return controls_; }
  Removals& removals() { return removals_; }
  Moderation& moderation() { return moderation_; }
  Recorder& recorder() { return world_.recorder(); }
  const Referee& referee() const { return world_.referee(); }
  // Of a character's player. Empty if they have gone.
  std::string name_of(PlayerId player);
  const People& people() const { return people_; }
  const Settings& settings() const { return settings_; }
  const Simulation& simulation() const { return world_.simulation(); }

  Revision revision() { return world_.revision(); }
  Checksum checksum() { return world_.feeds().checksum(); }
  int players() const { return seats_.present(); }
  // Whether it is not stepping: at rest, paused, or with nobody looking.
  bool asleep() const { return simulation().resting() || schedule_.suspended(); }
  Micros tick_us() const { return schedule_.clock().tick_us(); }
  const TickCounters& ticks() const { return schedule_.counters(); }
  const FeedCounters& feed_counters() const { return world_.feeds().counters(); }

 private:
  void dispatch(Seat& seat, const ClientMessage& message, Micros now);
  void welcome(const Entrance::Arrival& arrival, const Hello& hello, Micros now);
  // Halts the room if its lease has run out. Returns whether it may go on.
  bool check_lease();
  void run_tick(Micros now);
  void make_inputs_due();
  // Tells each player of whom more has reached the disk.
  void send_receipts();

  // Once a second, reports trouble with saving and closes stalled connections. Returns when to
  // call again.
  std::optional<Micros> check_health(Micros now);

  TimeSource now_;
  RoomOptions options_;
  Settings settings_;
  std::string recovery_notice_;

  Seats seats_;
  LiveWorld world_;
  TickSchedule schedule_{world_, seats_, *options_.metrics, now_()};
  Connections connections_;
  People people_{settings_, seats_, world_};
  Moderation moderation_{settings_, seats_, people_, connections_, world_, now_};
  Entrance entrance_{settings_, seats_, connections_, people_, moderation_, options_};
  Polls polls_{seats_, connections_, now_};
  Controls controls_{settings_,   seats_, world_,       schedule_, people_,
                     moderation_, polls_, connections_, now_};
  CommandGate gate_{settings_, seats_, world_, connections_, people_, controls_};
  Chat chat_{settings_, people_, connections_, world_};
  Removals removals_{settings_, seats_, world_, people_, controls_, chat_};
  Presence presence_{seats_, connections_, world_};

  bool halted_ = false;
  Micros tick_us_sent_ = normal_tick_us;
  std::string trouble_sent_;
  Micros health_check_due_ = 0;
};

}  // namespace sandlot
