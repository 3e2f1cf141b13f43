#include "tests/netsim/network.hpp"

#include <stdexcept>

namespace sandlot {
namespace {

constexpr Micros time_step = ms(1);

void expect_no_error(const std::string& error) {
  if (!error.empty()) throw std::runtime_error(error);
}

}  // namespace

void Pipe::send(Bytes bytes, const LinkSpec& link, Micros now, Random& random) {
  busy_until_ = std::max({busy_until_, now, stalled_until_}) + link.message_us;
  if (link.bytes_per_second > 0) {
    busy_until_ += std::ssize(bytes) * micros_per_second / link.bytes_per_second;
  }
  const Micros jitter = link.jitter_us * random.below(1001) / 1000;
  bytes_waiting_ += bytes.size();
  messages_.emplace_back(busy_until_ + link.round_trip_us / 2 + jitter, std::move(bytes));
}

std::optional<Bytes> Pipe::receive(Micros now) {
  if (messages_.empty() || now < std::max(messages_.front().first, stalled_until_)) {
    return std::nullopt;
  }
  Bytes bytes = std::move(messages_.front().second);
  messages_.pop_front();
  bytes_waiting_ -= bytes.size();
  return bytes;
}

Device::Device(const DeviceSpec& device, int number, Micros clock_offset, const Micros& now)
    : spec(device),
      client({.key = {1, static_cast<uint64_t>(number)},
              .profile = {"player " + std::to_string(number), 0},
              .rules = device.rules},
             [this, clock_offset, &now] { return now + clock_offset + time_owed(); }) {
  client.worker().set_present(spec.has_worker);
}

Network::Network(uint32_t seed, const ServerSpec& server) : random_(seed), server_(server) {
  restart();
}

void Network::restart(std::optional<World> world) {
  const auto seed = static_cast<uint32_t>(random_.below(65536));
  restart({std::make_unique<TaggedSimulation>(world ? std::move(*world)
                                                    : World(*server_.rules, server_.size, seed)),
           server_.settings});
}

void Network::restart(RoomContents contents) {
  for (Device& device : devices_) cut(device, ms(300), false);
  if (server_.archive) contents.persistence.archive = server_.archive;
  const RoomOptions options{"build", server_.offer_steps,
                            std::make_shared<EgressBudget>(server_.egress_bytes_per_second)};
  const auto clock = [this] {
    const bool ticked = tick_before_update_ && room_->simulation().tick() > *tick_before_update_;
    return now_ + (ticked && !room_->simulation().resting() ? tick_cost_us_ : 0);
  };

  room_ = std::make_unique<Room>(std::move(contents), static_cast<uint64_t>(now_), options, clock);
}

Device& Network::add(const DeviceSpec& spec) {
  const int number = static_cast<int>(devices_.size());
  Device& device = devices_.emplace_back(spec, number, ms(random_.below(60'000)), now_);
  device.next_frame_at = now_ + random_.below(16'000);
  return device;
}

void Network::add_painters(int count, Brush brush) {
  const auto [width, height] = world().size();
  for (int i = 0; i < count; ++i) {
    const auto connection = std::make_shared<Connection>();
    room_->connect(connection);
    const SeatKey key{static_cast<uint64_t>(now_), painters_.size()};
    room_->receive(*connection, encode(Hello{0, key, {"painter", 0}}));
    room_->receive(*connection, encode(Subscription{.watching = false}));
    painters_.push_back({connection, brush, random_.point({width, height / 4}), 2});
  }
}

void Network::remove_painters() {
  for (const Painter& painter : std::exchange(painters_, {}))
    room_->disconnect(*painter.connection);
}

void Network::run_painters() {
  if (now_ < painters_due_) return;
  painters_due_ = std::max(painters_due_ + normal_tick_us, now_);
  for (auto& [connection, brush, at, heading] : painters_) {
    if (random_.one_in(40)) heading = random_.between(-3, 3);
    const Point from = at;
    at.x = std::clamp(at.x + heading, 0, world().size().width - 1);
    room_->receive(*connection, encode(Input{0, Stroke{brush, from, at}}));
    connection->unsent.clear();
    room_wakes_at_ = now_;
  }
}

Device& Network::join(const DeviceSpec& spec) {
  Device& device = add(spec);
  if (!runs_until(seconds(30), [&] { return device.client.connected(); })) {
    throw std::runtime_error("a device could not join");
  }
  run(seconds(2));
  return device;
}

void Network::cut(Device& device, Micros for_us, bool room_knows) {
  if (!device.connection) return;
  if (room_knows) room_->disconnect(*device.connection);
  room_wakes_at_ = now_;
  device.connection.reset();
  device.client.closed();
  device.reconnect_at = now_ + for_us;
}

void Network::run(Micros time) {
  runs_until(time, [] { return false; });
}

bool Network::runs_until(Micros time, const std::function<bool()>& holds) {
  for (const Micros end = now_ + time; now_ < end && !holds(); now_ += time_step) {
    run_painters();
    if (now_ >= room_busy_until_) run_room();
    for (Device& device : devices_) run_device(device);
  }
  return holds();
}

// A client that is not sent the room's pack has other ids, so no checksum can be compared.
static bool shows_with_stand_ins(const World& shown, const World& room) {
  const MaterialMap map(room.rules(), shown.rules());
  for (Point p; p.y < room.size().height; ++p.y) {
    for (p.x = 0; p.x < room.size().width; ++p.x) {
      const Index at = room.layout().index(p);
      if (shown.material(at) != map.ours(room.material(at))) return false;
    }
  }
  return true;
}

bool Network::converges(Micros time) {
  return runs_until(time, [&] {
    return room_->simulation().resting() &&
           std::all_of(devices_.begin(), devices_.end(), [&](Device& d) {
             if (!d.client.connected() || d.client.busy()) return false;
             if (!world().rules().pack().empty() && !can_step(d.spec.rules, world().rules()))
               return shows_with_stand_ins(d.shown(), world());
             return d.client.confirmed().checksum() == room_->checksum() &&
                    checksum(d.shown()) == room_->checksum();
           });
  });
}

void Network::run_room() {
  bool due = room_wakes_at_ && *room_wakes_at_ <= now_;
  for (const Device& device : devices_) {
    while (const auto bytes =
               device.connection ? device.connection->up.receive(now_) : std::nullopt) {
      room_->receive(*device.connection, *bytes);
      due = true;
    }
  }
  while (due && now_ >= room_busy_until_) {
    const int64_t ticks_before = room_->ticks().run;
    tick_before_update_ = room_->simulation().tick();
    room_wakes_at_ = room_->update();
    tick_before_update_.reset();
    if (room_->ticks().run > ticks_before) room_busy_until_ = now_ + tick_cost_us_;
    due = room_wakes_at_ && *room_wakes_at_ <= now_;
  }
  for (Device& device : devices_) {
    if (!device.connection) continue;
    for (const SharedPacket& packet : std::exchange(device.connection->unsent, {})) {
      device.connection->down.send(packet->bytes(), device.spec.link, now_, random_);
    }
  }
}

void Network::run_device(Device& device) {
  if (now_ < device.asleep_until) return;
  Client& client = device.client;
  // A close comes behind whatever was sent before it.
  const Connection* link = device.connection.get();
  if (link != nullptr &&
      ((link->closed && link->unsent.empty() && link->down.bytes_waiting() == 0) ||
       client.timed_out())) {
    cut(device, ms(300));
  }
  if (!device.connection && now_ >= device.reconnect_at) {
    device.connection = std::make_shared<Connection>();
    room_->connect(device.connection);
    client.opened();
  }
  while (const auto bytes =
             device.connection ? device.connection->down.receive(now_) : std::nullopt) {
    device.bytes_received += with_framing(bytes->size());
    ++device.messages_received;
    expect_no_error(client.receive(unpack(*bytes).value_or(Bytes{})));
  }
  for (; !device.answers.empty() && device.answers.front().first <= now_;
       device.answers.pop_front()) {
    const Bytes& answer = device.answers.front().second;
    std::copy(answer.begin(), answer.end(), client.worker().receive(answer.size()));
  }
  if (now_ >= device.next_frame_at) {
    device.next_frame_at = std::max(device.next_frame_at + device.spec.frame_us, now_);
    if (device.before_frame) device.before_frame();
    flush(device);
    Stepper::has_seldom_passes = device.spec.has_seldom_passes;
    expect_no_error(client.update());
    Stepper::has_seldom_passes = true;
    run_worker(device);
    if (device.after_frame) device.after_frame();
    device.asleep_until = std::max(device.asleep_until, now_ + device.time_owed());
    device.charged = client.counters();
  }
  flush(device);
}

void Network::run_worker(Device& device) const {
  const Bytes job = device.client.worker().take_job();
  if (job.empty()) return;
  const Micros free_at =
      device.answers.empty() ? now_ : std::max(now_, device.answers.back().first);
  const Micros cost_before = device.cost_of(device.worker.count());
  const ByteView answer = device.worker.run(job);
  device.answers.emplace_back(free_at + device.cost_of(device.worker.count()) - cost_before,
                              Bytes(answer.begin(), answer.end()));
}

void Network::flush(Device& device) {
  for (Bytes& bytes : device.client.take_outgoing()) {
    if (device.connection) {
      device.connection->up.send(std::move(bytes), device.spec.link, now_, random_);
    }
  }
}

void wander(Device& device, Brush brush, uint32_t seed) {
  device.before_frame = [&device, brush, random = Random(seed), at = Point{-1, 0},
                         header = 2]() mutable {
    if (!device.client.ready()) return;
    const auto [width, height] = device.shown().size();
    if (at.x < 0) at = random.point({width, height / 4});
    if (random.one_in(40)) header = random.between(-3, 3);
    at = {std::clamp(at.x + header, 0, width - 1),
          std::clamp(at.y + random.between(-1, 1), 0, height / 4)};
    device.client.stroke_to(at, brush);
  };
}

void stop_painting(Device& device) {
  device.before_frame = nullptr;
  device.client.lift();
}

}  // namespace sandlot
