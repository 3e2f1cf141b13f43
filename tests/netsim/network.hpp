// A real Room and real Clients on a simulated network, in simulated time, from a seed.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "common/sync/client.hpp"
#include "server/room/room.hpp"
#include "tests/support/random_play.hpp"

namespace sandlot {

constexpr Micros ms(int64_t count) { return count * 1000; }
constexpr Micros seconds(int64_t count) { return count * micros_per_second; }

struct LinkSpec {
  Micros round_trip_us = 0;
  Micros jitter_us = 0;          // each way
  int64_t bytes_per_second = 0;  // each way; 0 is no limit
  Micros message_us = 0;         // what each message takes, however short
};

// One direction of a TCP connection: in order, and late rather than lost.
class Pipe {
 public:
  void send(Bytes bytes, const LinkSpec& link, Micros now, Random& random);
  std::optional<Bytes> receive(Micros now);
  void stall_until(Micros time) { stalled_until_ = time; }
  size_t bytes_waiting() const { return bytes_waiting_; }

 private:
  std::deque<std::pair<Micros, Bytes>> messages_;
  size_t bytes_waiting_ = 0;
  Micros busy_until_ = 0;
  Micros stalled_until_ = 0;
};

struct Connection final : Peer {
  void send(SharedPacket packet) override { unsent.push_back(std::move(packet)); }
  void close(CloseCode code, std::string /*reason*/) override { closed = code; }

  std::vector<SharedPacket> unsent;
  std::optional<CloseCode> closed;
  Pipe up;
  Pipe down;
};

struct DeviceSpec {
  LinkSpec link{};
  Micros frame_us = normal_tick_us;  // the screen's refresh
  Micros step_us = 0;                // what any step costs it
  int64_t awake_cell_ns = 0;         // and what each cell that is awake adds to that
  Micros delta_us = 0;               // what a frame of changed cells costs it
  uint64_t rules = latest_rules().id();
  bool has_worker = false;  // a second thread, which is as slow as the first
  bool has_seldom_passes = true;
};

class Device {
 public:
  Device(const DeviceSpec& device, int number, Micros clock_offset, const Micros& now);

  DeviceSpec spec;
  Client client;
  std::shared_ptr<Connection> connection;
  std::function<void()> before_frame;  // the player's gestures
  std::function<void()> after_frame;   // a test's look at the screen
  int64_t bytes_received = 0;          // with the WebSocket's framing
  int64_t messages_received = 0;
  Micros asleep_until = 0;  // it does nothing at all until then
  Micros reconnect_at = 0;
  Micros next_frame_at = 0;
  ClientCounters charged;
  StepWorker worker{[this] { return cost_of(worker.count()); }};
  std::deque<std::pair<Micros, Bytes>> answers;  // and when the worker will have finished each

  const World& shown() { return client.shown().world(); }
  Micros cost_of(const StepCount& count) const {
    return count.steps * spec.step_us + count.awake_cells * spec.awake_cell_ns / 1000;
  }
  // What the steps and cells of this frame have cost so far.
  Micros time_owed() const {
    const ClientCounters& count = client.counters();
    return cost_of(count) - cost_of(charged) + (count.deltas - charged.deltas) * spec.delta_us;
  }
};

// Takes all the device's news, and returns those of one kind.
template <class Kind>
std::vector<Kind> news_of(Device& device) {
  std::vector<Kind> found;
  for (const News& news : device.client.take_news()) {
    if (const auto* kind = std::get_if<Kind>(&news)) found.push_back(*kind);
  }
  return found;
}

inline Settings open_to_all() {
  Settings settings;
  settings.controls = Right::yes;
  return settings;
}

inline const Visitor the_host = [] {
  Visitor host;
  host.is_host = true;
  return host;
}();

struct ServerSpec {
  Size size{256, 128};
  bool offer_steps = true;
  int64_t egress_bytes_per_second = 12'500'000;
  Settings settings = open_to_all();
  std::shared_ptr<Archive> archive{};
  const Ruleset* rules = &latest_rules();
};

class Network {
 public:
  explicit Network(uint32_t seed, const ServerSpec& server = {});

  // Adds players who wander and pour, with no delay. They keep no world, so a crowd is cheap.
  void add_painters(int count, Brush brush);
  void remove_painters();
  Device& add(const DeviceSpec& spec = {});
  // The same, and runs until it is in the room and has learnt its link.
  Device& join(const DeviceSpec& spec = {});
  // The connection dies and what was in it is lost. Without `room_knows`, the room is not told.
  void cut(Device& device, Micros for_us, bool room_knows = true);
  // A server that starts again with `world`.
  void restart(std::optional<World> world = {});
  void restart(RoomContents contents);

  void run(Micros time);
  bool runs_until(Micros time, const std::function<bool()>& holds);
  // Whether, within `time`, the room rests and every device shows exactly its world.
  bool converges(Micros time = seconds(60));

  Micros now() const { return now_; }
  Room& room() { return *room_; }
  const World& world() { return room_->simulation().world(); }
  Random& random() { return random_; }
  std::deque<Device>& devices() { return devices_; }
  void set_room_tick_cost(Micros cost) { tick_cost_us_ = cost; }

 private:
  struct Painter {
    std::shared_ptr<Connection> connection;
    Brush brush;
    Point at;
    int heading = 0;
  };

  void run_painters();
  void run_room();
  void run_device(Device& device);
  void run_worker(Device& device) const;
  void flush(Device& device);

  Random random_;
  ServerSpec server_;
  Micros now_ = seconds(1);
  std::unique_ptr<Room> room_;
  std::optional<Micros> room_wakes_at_;
  Micros tick_cost_us_ = 0;
  Micros room_busy_until_ = 0;
  std::optional<Tick> tick_before_update_;
  std::deque<Device> devices_;
  std::vector<Painter> painters_;
  Micros painters_due_ = 0;
};

// Holds a brush down and wanders with it, a step each frame, over the upper part of the world.
void wander(Device& device, Brush brush, uint32_t seed);
void stop_painting(Device& device);

}  // namespace sandlot
