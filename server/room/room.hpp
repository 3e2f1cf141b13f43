// One world and the people in it. A room is a state machine with no thread and no socket: it is
// handed messages, reads the clock that it is given, and says when it next wants to run.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "server/room/feeds.hpp"
#include "server/room/room_clock.hpp"

namespace sandlot {

struct RoomOptions {
  std::string build;        // of the page that this server holds
  bool offer_steps = true;  // false puts everyone on the cells feed
  std::shared_ptr<EgressBudget> budget;
};

struct TickCounters {
  int64_t run = 0;
  int64_t late = 0;  // by a whole tick or more
  Micros busy_us = 0;
};

class Room {
 public:
  Room(World world, About about, uint64_t epoch, const RoomOptions& options,
       std::function<Micros()> clock);

  void connect(std::shared_ptr<Peer> peer);
  // A message that is bad in any way closes its connection and does nothing else.
  void receive(Peer& peer, ByteView bytes);
  void disconnect(Peer& peer);
  void close(Peer& peer, CloseCode code, std::string reason);
  void close_all(CloseCode code, const std::string& reason);

  // Runs a tick if one is due. Returns when to call again, or nothing if only a message can matter.
  std::optional<Micros> update();

  // Replaces every cell. A smaller world stands in the middle of the floor.
  void load(const World& world);

  const About& about() const { return about_; }
  const Stage& stage() const { return stage_; }
  Checksum checksum() { return feeds_.checksum(); }
  int players() const { return seats_.present(); }
  // Whether it is not stepping: at rest, paused, or with nobody looking.
  bool asleep() const { return stage_.resting() || suspended(); }
  Micros tick_us() const { return clock_.tick_us(); }
  const TickCounters& ticks() const { return ticks_; }
  const FeedCounters& feed_counters() const { return feeds_.counters(); }

 private:
  struct Connection {
    std::shared_ptr<Peer> peer;
    Micros opened_at = 0;
    Seat* seat = nullptr;  // null until its hello
  };

  void welcome(Connection& connection, const Hello& hello);
  void handle(Seat& seat, const Hello& hello);
  void handle(Seat& seat, Input input);
  void handle(Seat& seat, const Hover& hover);
  void handle(Seat& seat, const Ack& ack);
  void handle(Seat& seat, const Ping& ping);
  void handle(Seat& seat, const Wish& wish);
  void handle(Seat& seat, const Repair& repair);
  void handle(Seat& seat, const Rename& rename);
  void handle(Seat& seat, const Say& say);
  void handle(Seat& seat, const Mark& mark);
  void handle(Seat& seat, const Gaze& gaze);
  void handle(Seat& seat, const Follow& follow);
  static void refuse(const Seat& seat, std::string why);
  void send_to_all(const SharedPacket& packet);

  bool suspended() const { return !feeds_.anyone_watching() && !seats_.first_stamp(); }
  void pass_idle_time(Micros now);
  std::optional<Micros> next_tick_at() const;
  void run_tick(Micros now);
  std::optional<Micros> send_cursors(Micros now);
  std::optional<Micros> drop_the_unresponsive(Micros now);

  std::function<Micros()> now_;
  uint64_t epoch_;
  std::string build_;
  About about_;
  Stage stage_;
  RoomClock clock_;
  Seats seats_;
  Feeds feeds_;
  std::map<const Peer*, Connection> connections_;
  std::deque<SharedPacket> chat_;
  int64_t lines_said_ = 0;
  Micros cursors_due_ = 0;
  Micros inspection_due_ = 0;
  TickCounters ticks_;
};

}  // namespace sandlot
