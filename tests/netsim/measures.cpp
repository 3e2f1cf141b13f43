#include "tests/netsim/measures.hpp"

#include <map>

#include "tests/support/materials.hpp"
#include "tests/support/random_packs.hpp"

namespace sandlot {
namespace {

DeviceSpec random_device(Random& random) {
  DeviceSpec spec;
  spec.link.round_trip_us = ms(random.pick(std::array{0, 20, 80, 150, 400, 900}));
  spec.link.jitter_us = ms(random.pick(std::array{0, 5, 40, 150}));
  spec.link.bytes_per_second = random.pick(std::array{0, 0, 1'250'000, 100'000, 16'000});
  spec.frame_us = random.pick(std::array{6'944, 16'667, 16'667, 33'333});
  spec.step_us = random.pick(std::array{0, 300, 2'000, 20'000});
  spec.awake_cell_ns = random.pick(std::array{0, 50, 2'000});
  spec.delta_us = random.pick(std::array{0, 1'000, 15'000});
  if (random.one_in(6)) spec.rules = 1;
  return spec;
}

void corrupt(Device& device, Random& random) {
  // One that lacks the room's materials has other checksums, and could never notice.
  if (!device.client.ready() || !device.client.confirmed().materials().is_identity()) return;
  World& world = device.client.confirmed().simulation().world();
  world.put(random.point(world.size()), {.material = material::glass});
}

void misfortune(Network& network, Device& device) {
  Random& random = network.random();
  const Micros time = ms(random.pick(std::array{50, 300, 1500, 6000, 12'000}));
  const auto stall = [&](Pipe Connection::*pipe) {
    if (device.connection) (*device.connection.*pipe).stall_until(network.now() + time);
  };
  switch (random.below(9)) {
    case 0:
      return network.cut(device, time, random.one_in(2));
    case 1:
      return stall(&Connection::up);
    case 2:
      return stall(&Connection::down);
    case 3:
      device.asleep_until = network.now() + time;
      return;
    case 4:
      return device.client.set_watching(random.one_in(2));
    case 5:
      return corrupt(device, random);
    case 6:
      return network.set_room_tick_cost(random.one_in(3) ? ms(30) : 0);
    case 7:
      device.client.command(random.pick(
          std::array<Command, 5>{Pause{}, Pause{false}, Pause{false}, SingleStep{}, Clear{}}));
      return;
    default:
      if (random.one_in(4)) network.restart(network.world());
  }
}

// Gives the room another pack, or has a player use something other than a brush.
void meddle(Network& network, Device& device) {
  Random& random = network.random();
  const Point from = random.point(network.world().size());
  const Point to = from + random.point({1, 1}, 12);
  if (random.one_in(6)) {
    const RandomPack pack = random_pack(random.below(10'000));
    return network.room().controls().change_pack(the_host, *pack.rules, {});
  }
  const auto handling = static_cast<Handling>(random.below(5));
  const int wind = random.between(-max_wind, max_wind);
  device.client.command(random.pick(
      std::array<Command, 6>{Stir{8, from, to}, Blow{12, from, to}, Handle{handling, from},
                             ChangeClimate{{wind}}, PutSign{{from, SignKind::gauge}}, Undo{}}));
}

}  // namespace

int frames_until_shown(const ServerSpec& server, Micros round_trip_us) {
  Network network(1, server);
  Device& painter = network.join({.link = {round_trip_us}});
  wander(network.join(), {material::water, 6}, 1);
  int most = 0;
  for (int dab = 0; dab < 20; ++dab) {
    const Point at{5 + dab * 3, server.size.height / 2};
    painter.client.stroke_to(at, {material::wall, 0});
    painter.client.lift();
    int frames = 0;
    painter.after_frame = [&] { ++frames; };
    network.runs_until(seconds(2),
                       [&] { return painter.shown().cell(at).material == material::wall; });
    most = std::max(most, frames);
    painter.after_frame = nullptr;
    network.run(ms(107));
  }
  return most;
}

double share_predicted(const ServerSpec& server, const LinkSpec& link, Micros time) {
  Network network(1, server);
  Device& painter = network.join({.link = link});
  wander(painter, {material::sand, 6}, 1);

  // What is shown already holds its tick's strokes, so it is compared once that tick has run.
  std::map<Tick, Checksum> predicted;
  painter.after_frame = [&] {
    const Simulation& shown = painter.client.shown();
    Simulation next(shown.world());
    next.resume_at({shown.tick(), shown.paused()}, shown.world().tick(), shown.held_brushes());
    next.advance();
    predicted[next.tick()] = checksum(next.world());
  };
  int right = 0;
  int all = 0;
  network.runs_until(time, [&] {
    const auto guess = predicted.extract(network.room().simulation().tick());
    if (guess) ++all;
    if (guess && guess.mapped() == network.room().checksum()) ++right;
    return false;
  });
  return static_cast<double>(right) / all;
}

void start_rain(Network& network, int painters) {
  World world = network.world();
  const auto [width, height] = world.size();
  for (int x = 0; x < width; ++x) world.put(Point{x, height - 1}, {material_named("void")});
  network.restart(std::move(world));
  network.add_painters(painters, {material::water, 6});
}

bool survives_bad_luck(uint32_t seed) {
  Random random(seed);
  Network network(seed, {.size = {130, 70}, .offer_steps = !random.one_in(4)});
  const auto brushes = std::array{"sand", "water", "wall", "wood", "fire", "oil",
                                  "tnt",  "empty", "lava", "one",  "two"};
  for (int devices = random.between(2, 5); devices > 0; --devices) {
    DeviceSpec spec = random_device(random);
    spec.has_worker = (seed + devices) % 3 != 0;
    Device& device = network.add(spec);
    if ((seed + devices) % 2 == 0) device.client.set_view({0, 0, 70, 40});
  }

  for (int round = 0; round < 40; ++round) {
    Device& device = network.devices()[random.below(static_cast<int>(network.devices().size()))];
    if (random.one_in(2)) {
      misfortune(network, device);
    } else if (random.one_in(3)) {
      stop_painting(device);
    } else if (const auto material = device.client.rules().find(random.pick(brushes))) {
      wander(device, {*material, random.below(7)}, seed + round);
    }
    if (random.one_in(2)) meddle(network, device);
    network.run(ms(random.below(500)));
  }
  for (Device& device : network.devices()) {
    stop_painting(device);
    device.client.command(Handle{Handling::let_go, {}});
    device.client.set_watching(true);
  }
  // A fire takes minutes to cool, and a pause is as good a rest as any. It must come last, after
  // any order to resume that is still on its way.
  network.run(seconds(15));
  const auto all_applied = [&] {
    return std::all_of(
        network.devices().begin(), network.devices().end(),
        [](const Device& device) { return device.client.outbox().pending().empty(); });
  };
  if (!network.runs_until(seconds(60), all_applied)) return false;
  Client& first = network.devices().front().client;
  network.runs_until(seconds(60), [&] { return first.connected() && first.command(Pause{}); });
  return network.converges(seconds(120));
}

}  // namespace sandlot
