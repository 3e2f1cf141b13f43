// Times all that a room's thread does for 8 painters on the stepped feed, beside the same steps of
// a bare world. tests/bench/steps.js runs this and reads its JSON.
#include <ctime>
#include <iostream>
#include <nlohmann/json.hpp>

#include "common/sim/rules_id.hpp"
#include "common/sync/limits.hpp"
#include "server/room/room.hpp"
#include "server/store/room_archive.hpp"
#include "tests/support/random_play.hpp"

namespace sandlot {
namespace {

constexpr int painters = 8;
constexpr int ticks = 15 * ticks_per_second;

using Strokes = std::array<Stroke, painters>;

double thread_us() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

// For each tick. Half pour sand and half water, wandering over the top of the world.
std::vector<Strokes> script() {
  const auto [width, height] = default_room_size;
  std::vector<Strokes> all(ticks);
  for (int painter = 0; painter < painters; ++painter) {
    Random random(painter);
    const Brush brush{painter % 2 == 0 ? material::sand : material::water, 6};
    Point at = random.point({width, height / 4});
    int heading = 2;
    for (Strokes& strokes : all) {
      if (random.one_in(40)) heading = random.between(-3, 3);
      const Point to{std::clamp(at.x + heading, 0, width - 1),
                     std::clamp(at.y + random.between(-1, 1), 0, height / 4)};
      strokes[painter] = {brush, std::exchange(at, to), to};
    }
  }
  return all;
}

struct Timing {
  double tick_us = 0;
  Checksum checksum = 0;
  Tick last_tick = 0;
};

Timing time_steps(const std::vector<Strokes>& all, Tick last_tick) {
  World world(default_room_size, 1);
  world.set_tick(last_tick - ticks);
  Stepper stepper(world.layout());
  double spent_us = 0;
  for (const Strokes& strokes : all) {
    for (const Stroke& s : strokes) paint(world, s.brush, s.from, s.to, world.tick());
    for (const Stroke& s : strokes) paint(world, s.brush, s.to, s.to, world.tick());
    const double began = thread_us();
    stepper.step(world);
    spent_us += thread_us() - began;
  }
  return {spent_us / ticks, checksum(world), world.tick()};
}

struct Painter final : Peer {
  void send(SharedPacket packet) override {
    packet->bytes();  // packs it, as a socket would
    received.push_back(std::move(packet));
  }
  void close(CloseCode /*code*/, std::string reason) override { throw std::runtime_error(reason); }

  // What a page would send in this tick.
  std::vector<Bytes> messages(Tick tick, const Stroke& stroke) {
    const Command command =
        std::exchange(down, true) ? Command(Drag{stroke.to - stroke.from}) : stroke;
    std::vector<Bytes> all{encode(Input{tick, command})};
    for (const SharedPacket& packet : std::exchange(received, {})) {
      const auto decoded = decode_server_message(unpack(packet->bytes()).value_or(Bytes{}));
      if (const auto* frame = std::get_if<StepFrame>(&decoded.message)) {
        sequence = frame->header.sequence;
      }
    }
    if (tick % (ack_interval_us / normal_tick_us) == 1) all.push_back(encode(Ack{sequence}));
    return all;
  }

  std::vector<SharedPacket> received;
  Sequence sequence = 0;
  bool down = false;
};

Timing time_room(const std::vector<Strokes>& all) {
  Store store(open_sqlite(":memory:", Access::write), Access::write);
  const RoomOptions options{"build", true, std::make_shared<EgressBudget>(1 << 30)};
  const DiskBudget budget{.room_bytes = 1 << 30};
  Saver saver(store, options.metrics);
  RoomContents contents{std::make_unique<TaggedStage>(World(default_room_size, 1))};
  contents.shelf.archive = std::make_shared<RoomArchive>(saver, std::make_shared<Lease>(), budget);

  Micros now = 0;
  Room room(std::move(contents), 1, options, [&] { return now; });
  std::array<std::shared_ptr<Painter>, painters> peers;
  for (uint64_t i = 0; i < painters; ++i) {
    room.connect(peers[i] = std::make_shared<Painter>());
    room.receive(*peers[i], encode(Hello{rules_id(), {1, i}, {"painter", 0}}));
  }
  room.update();

  double spent_us = 0;
  for (const Strokes& strokes : all) {
    std::array<std::vector<Bytes>, painters> sent;
    for (int i = 0; i < painters; ++i) {
      sent[i] = peers[i]->messages(room.stage().tick(), strokes[i]);
    }
    const double began = thread_us();
    for (int i = 0; i < painters; ++i) {
      for (const Bytes& bytes : sent[i]) room.receive(*peers[i], bytes);
    }
    now += normal_tick_us;
    room.update();
    spent_us += thread_us() - began;
    // Simulated time runs faster than the saver, and a room that it lags behind would save less.
    saver.wait(nullptr, micros_per_second);
  }
  return {spent_us / ticks, room.checksum(), room.stage().tick()};
}

}  // namespace
}  // namespace sandlot

int main() try {
  using namespace sandlot;
  const std::vector<Strokes> all = script();
  double step_us = 1e9;
  double tick_us = 1e9;
  for (int run = 0; run < 9; ++run) {
    const Timing room = time_room(all);
    const Timing steps = time_steps(all, room.last_tick);
    if (steps.checksum != room.checksum) throw std::runtime_error("the two worlds differ");
    step_us = std::min(step_us, steps.tick_us);
    tick_us = std::min(tick_us, room.tick_us);
  }
  std::cout << nlohmann::json{{"step_us", step_us}, {"tick_us", tick_us}};
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
