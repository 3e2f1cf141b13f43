// The measurements on the simulated network. tests/bench/network.js runs this and reads its JSON.
#include <nlohmann/json.hpp>

#include <atomic>
#include <future>
#include <iostream>
#include <thread>

#include "tests/netsim/measures.hpp"
#include "tests/support/seeds.hpp"

int main() try {
  using namespace sandlot;
  const ServerSpec room{.size = default_room_size};
  int frames = 0;
  for (const int round_trip_ms : {0, 50, 150, 400}) {
    frames = std::max(frames, frames_until_shown(room, ms(round_trip_ms)));
  }
  std::atomic<uint32_t> next_seed = 0;
  std::vector<std::future<std::vector<uint32_t>>> workers(
      std::max(std::thread::hardware_concurrency(), 1U));
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      std::vector<uint32_t> own_failures;
      for (uint32_t seed = next_seed++; seed < seeds(1000); seed = next_seed++) {
        if (!survives_bad_luck(seed)) own_failures.push_back(seed);
      }
      return own_failures;
    });
  }
  std::vector<uint32_t> failed;
  for (auto& worker : workers) {
    for (const uint32_t seed : worker.get()) failed.push_back(seed);
  }
  std::cout << nlohmann::json{{"frames_until_shown", frames},
                              {"share_predicted", share_predicted(room, {ms(150)}, seconds(20))},
                              {"seeds", seeds(1000)},
                              {"failed_seeds", failed}};
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
