// The core's side of the tests and benchmarks that run as WASM.
#include <optional>

#include "client-web/wasm/exports.hpp"
#include "tests/support/peer_scenes.hpp"
#include "tests/support/random_play.hpp"

namespace sandlot {
namespace {

std::optional<RandomPlay> play;
double worst_tick_us = 0;

}  // namespace

SANDLOT_EXPORT void begin_play(uint32_t seed, bool reference) {
  play.emplace(seed, reference ? StepperKind::reference : StepperKind::fast);
}

SANDLOT_EXPORT uint64_t next_checksum() {
  if (!play) return 0;
  play->advance();
  return checksum(play->world());
}

SANDLOT_EXPORT const char* instruction_set() { return best_scanner().instruction_set.data(); }

SANDLOT_EXPORT const char* scene_name(size_t scene) {
  return scene < peer_scene_names.size() ? peer_scene_names[scene].data() : nullptr;
}

// Microseconds a tick.
SANDLOT_EXPORT double time_scene(size_t scene, int width, int height) {
  World world = peer_scene(peer_scene_names[scene], {width, height});
  Stepper stepper(world.layout());
  worst_tick_us = 0;
  const double began = host_now_ms();
  double last = began;
  for (int tick = 0; tick < peer_scene_ticks; ++tick) {
    stepper.step(world);
    const double now = host_now_ms();
    worst_tick_us = std::max(worst_tick_us, (now - std::exchange(last, now)) * 1000);
  }
  return (last - began) * 1000 / peer_scene_ticks;
}

SANDLOT_EXPORT double worst_tick() { return worst_tick_us; }

}  // namespace sandlot
