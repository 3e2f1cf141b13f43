// What characters cost, and how often one's own is corrected, on the simulated network.
#include <iostream>

#include "common/sync/cast.hpp"
#include "server/steady_clock.hpp"
#include "tests/netsim/brushes.hpp"
#include "tests/netsim/network.hpp"

namespace sandlot {
namespace {

constexpr int crowd = 64;
constexpr int measured_seconds = 10;
constexpr int presses_per_second = 3;

Buttons any_buttons(Random& random) {
  return random.pick(
      std::array<Buttons, 5>{0, go_left, go_right, go_left | go_up, go_right | go_up});
}

// One player, who sees a phone's view of the room, among others who keep no world.
double bytes_per_second(bool offer_steps, int characters) {
  Network network(1, {.size = default_room_size, .offer_steps = offer_steps});
  Device& device = network.join({.link = {ms(80)}});
  device.client.set_view({400, 376, 560, 576});
  std::vector<std::shared_ptr<Connection>> others;
  const auto send = [&](Connection& from, ClientMessage message) {
    network.room().receive(from, encode(std::move(message)));
  };
  for (int i = 0; i < crowd; ++i) {
    Connection& other = *others.emplace_back(std::make_shared<Connection>());
    network.room().connect(others.back(), std::to_string(i));
    send(other, Hello{0, {9, static_cast<uint64_t>(i)}, {"runner", 0}});
    send(other, Subscription{.watching = false});
    if (i < characters) send(other, Input{0, Spawn{{16 * i, 575}, 0x80ff80}});
  }
  // A little sand keeps the frames coming, with characters or without.
  wander(device, {material::sand, 0}, 1);
  network.run(seconds(2));
  const int64_t before = device.bytes_received;
  for (int press = 0; press < measured_seconds * presses_per_second * crowd; ++press) {
    if (press % crowd < characters)
      send(*others[press % crowd], Input{0, Move{any_buttons(network.random())}});
    network.run(seconds(1) / presses_per_second / crowd);
  }
  return static_cast<double>(device.bytes_received - before) / measured_seconds;
}

Corrections corrections_among_painters(bool offer_steps, int painters) {
  Network network(1, {.size = default_room_size, .offer_steps = offer_steps});
  network.add_painters(painters, {material::sand, 2});
  // It cannot afford a lead, like any device in such a room.
  Device& device = network.join({.link = {ms(400)}, .step_us = 4000});
  Cast cast;
  device.after_frame = [&] { cast.update(device.client); };
  device.client.command(Spawn{{512, 500}});
  for (int press = 0; press < measured_seconds * presses_per_second; ++press) {
    device.client.hold_buttons(any_buttons(network.random()));
    network.run(seconds(1) / presses_per_second);
  }
  return cast.corrections();
}

double microseconds_per_tick(int characters) {
  Simulation simulation(World(latest_rules(), default_room_size, 1));
  Random random(1);
  for (int i = 0; i < characters; ++i) simulation.apply(PlayerId(100 + i), Spawn{{16 * i, 575}});
  for (int i = 0; i < crowd; ++i) {
    const Point at{16 * i, 100};
    simulation.apply(PlayerId(i),
                     Stroke{{i % 2 == 0 ? material::sand : material::water, 6}, at, at});
  }
  constexpr int ticks = 300;
  const Micros began = thread_time();
  for (int tick = 0; tick < ticks; ++tick) {
    for (int i = tick % 20; i < characters; i += 20)
      simulation.apply(PlayerId(100 + i), Move{any_buttons(random)});
    simulation.advance();
  }
  return static_cast<double>(thread_time() - began) / ticks;
}

}  // namespace
}  // namespace sandlot

int main() try {
  using namespace sandlot;
  for (const bool offer_steps : {true, false}) {
    std::cout << (offer_steps ? "Stepped feed" : "Cells feed") << "\n  64 characters add "
              << bytes_per_second(offer_steps, crowd) - bytes_per_second(offer_steps, 0)
              << " B/s\n";
    for (const int painters : {0, crowd}) {
      const auto [count, furthest] = corrections_among_painters(offer_steps, painters);
      std::cout << "  At 400 ms among " << painters << " painters: " << count << " corrections in "
                << measured_seconds << " s, of at most " << furthest << " cells\n";
    }
  }
  std::array<double, 2> least{1e9, 1e9};
  for (int round = 0; round < 6; ++round)
    least[round % 2] = std::min(least[round % 2], microseconds_per_tick(round % 2 * crowd));
  std::cout << "A tick with 64 painters: " << least[0] << " µs, and with 64 characters too "
            << least[1] << " µs\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
