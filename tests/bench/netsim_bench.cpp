// The measurements on the simulated network. tests/bench/network.js runs this and reads its JSON.
#include <nlohmann/json.hpp>

#include <iostream>

#include "tests/netsim/measures.hpp"
#include "tests/support/seeds.hpp"

int main() try {
  using namespace sandlot;
  const ServerSpec room{.size = default_room_size};
  int frames = 0;
  for (const int round_trip_ms : {0, 50, 150, 400}) {
    frames = std::max(frames, frames_until_shown(room, ms(round_trip_ms)));
  }
  std::vector<uint32_t> failed;
  for (uint32_t seed = 0; seed < seeds(1000); ++seed) {
    if (!survives_bad_luck(seed)) failed.push_back(seed);
  }
  std::cout << nlohmann::json{{"frames_until_shown", frames},
                              {"share_predicted", share_predicted(room, {ms(150)}, seconds(20))},
                              {"seeds", seeds(1000)},
                              {"failed_seeds", failed}};
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
