// Times all that a room's thread does for 8 painters on the stepped feed, beside the same steps of
// a bare world. tests/bench/steps.js runs this and reads its JSON.
#include <ctime>
#include <iostream>
#include <nlohmann/json.hpp>

#include "common/sync/limits.hpp"
#include "server/room/room.hpp"
#include "server/store/room_archive.hpp"
#include "tests/support/random_play.hpp"

namespace sandlot {
namespace {

constexpr int painters = 8;
constexpr int ticks = 15 * ticks_per_second;

constexpr int ticks_in_a_turn = 30;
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
    int header = 2;
    for (Strokes& strokes : all) {
      if (random.one_in(40)) header = random.between(-3, 3);
      const Point to{std::clamp(at.x + header, 0, width - 1),
                     std::clamp(at.y + random.between(-1, 1), 0, height / 4)};
      strokes[painter] = {brush, std::exchange(at, to), to};
    }
  }
  return all;
}

// The same play with no room, no tags and no journal.
class BareWorld {
 public:
  explicit BareWorld(Tick tick) { world_.set_tick(tick); }
  const World& world() const { return world_; }

  // Returns what the step alone took.
  double play(const Strokes& strokes) {
    for (const Stroke& s : strokes) paint(world_, s.brush, s.from, s.to, world_.tick());
    for (const Stroke& s : strokes) paint(world_, s.brush, s.to, s.to, world_.tick());
    const double began = thread_us();
    stepper_.step({world_, air_, flow_, pieces_, joints_});
    return thread_us() - began;
  }

 private:
  World world_{latest_rules(), default_room_size, 1};
  Air air_{default_room_size};
  Flow flow_{default_room_size};
  Pieces pieces_{default_room_size};
  Joints joints_;
  Stepper stepper_{world_};
};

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

struct Timing {
  double step_us = 0;
  double tick_us = 0;
};

// The two take turns, often enough to meet the machine at the same speed, and seldom enough to have
// its caches to themselves.
Timing time_both(const std::vector<Strokes>& all) {
  Store store(open_sqlite(":memory:", Access::write), Access::write);
  const RoomOptions options{"build", true, std::make_shared<EgressBudget>(1 << 30)};
  DiskBudget budget{.room_bytes = 1 << 30};
  Saver saver(store, options.metrics);
  RoomContents contents{std::make_unique<TaggedSimulation>(blank_world(default_room_size, 1))};
  contents.persistence.archive =
      std::make_shared<RoomArchive>(saver, std::make_shared<Lease>(), budget);

  Micros now = 0;
  Room room(std::move(contents), 1, options, [&] { return now; });
  std::array<std::shared_ptr<Painter>, painters> peers;
  for (uint64_t i = 0; i < painters; ++i) {
    room.connect(peers[i] = std::make_shared<Painter>());
    room.receive(*peers[i], encode(Hello{latest_rules().id(), {1, i}, {"painter", 0}}));
  }
  room.update();

  BareWorld bare(room.simulation().tick());
  Timing timing;
  int played = 0;
  for (const Strokes& strokes : all) {
    std::array<std::vector<Bytes>, painters> sent;
    for (int i = 0; i < painters; ++i) {
      sent[i] = peers[i]->messages(room.simulation().tick(), strokes[i]);
    }
    const double began = thread_us();
    for (int i = 0; i < painters; ++i) {
      for (const Bytes& bytes : sent[i]) room.receive(*peers[i], bytes);
    }
    now += normal_tick_us;
    room.update();
    timing.tick_us += (thread_us() - began) / ticks;
    // Simulated time runs faster than the saver, and a room that it lags behind would save less.
    saver.wait(nullptr, micros_per_second);
    if (++played % ticks_in_a_turn != 0) continue;
    for (int i = played - ticks_in_a_turn; i < played; ++i) {
      timing.step_us += bare.play(all[i]) / ticks;
    }
  }
  if (checksum(bare.world()) != room.checksum()) throw std::runtime_error("the two worlds differ");
  return timing;
}

}  // namespace
}  // namespace sandlot

int main() try {
  using namespace sandlot;
  const std::vector<Strokes> all = script();
  std::array<Timing, 5> runs;
  for (Timing& run : runs) run = time_both(all);
  std::sort(runs.begin(), runs.end(),
            [](Timing a, Timing b) { return a.tick_us / a.step_us < b.tick_us / b.step_us; });
  const Timing median = runs[runs.size() / 2];
  std::cout << nlohmann::json{{"step_us", median.step_us}, {"tick_us", median.tick_us}};
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
