// The core's side of the tests and benchmarks that run as WASM.
#include <optional>

#include "client-web/wasm/exports.hpp"
#include "common/passes/vector/scan.hpp"
#include "common/scene/starters.hpp"
#include "tests/pins/vivid_runs.hpp"
#include "tests/support/crowded_rules.hpp"
#include "tests/support/peer_scenes.hpp"
#include "tests/support/random_play.hpp"

namespace sandlot {
namespace {

std::optional<RandomPlay> play;
std::string pinned;
Bytes pinned_snapshot;

const PinnedRun& pinned_run(int version, uint32_t run) {
  static const std::array runs{runs_of_version(1), runs_of_version(2), runs_of_version(3)};
  return runs[version - 1][run];
}

double worst_tick_us(Simulation simulation, int ticks) {
  double worst_ms = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    const double began = host_now_ms();
    simulation.advance();
    worst_ms = std::max(worst_ms, host_now_ms() - began);
  }
  return worst_ms * 1000;
}

}  // namespace

SANDLOT_EXPORT void begin_play(uint32_t seed, bool reference) {
  play.emplace(seed, reference ? StepperKind::reference : StepperKind::fast, rules_for_seed(seed));
}

SANDLOT_EXPORT uint64_t next_checksum() {
  if (!play) return 0;
  play->advance();
  return play->simulation().checksum();
}

// Empty unless the run starts from a file, whose snapshot must then be put in snapshot_buffer().
SANDLOT_EXPORT const char* pinned_world_file(int version, uint32_t run) {
  return pinned_run(version, run).world_file.c_str();
}

SANDLOT_EXPORT uint8_t* snapshot_buffer(size_t bytes) {
  pinned_snapshot.resize(bytes);
  return pinned_snapshot.data();
}

// Plays one of the pinned runs, and gives its line of checksums.
SANDLOT_EXPORT const char* pinned_line(int version, uint32_t run) {
  std::optional<Snapshot> saved;
  if (!pinned_run(version, run).world_file.empty()) {
    auto decoded = decode_snapshot(pinned_snapshot);
    auto* snapshot = std::get_if<Snapshot>(&decoded);
    if (snapshot == nullptr) return "its snapshot cannot be read";
    saved = std::move(*snapshot);
  }
  pinned = PinnedPlay(pinned_run(version, run), run, std::move(saved)).line();
  return pinned.c_str();
}

SANDLOT_EXPORT const char* instruction_set() { return best_scanner().instruction_set.data(); }

// Null past the last.
SANDLOT_EXPORT const char* scene_name(size_t scene) {
  return scene < peer_scene_names.size() ? peer_scene_names[scene].data() : nullptr;
}

// Runs a scene, and gives the microseconds that a tick took in the slowest stretch of so many.
SANDLOT_EXPORT double time_scene(size_t scene, int width, int height, int stretch_ticks) {
  World world = peer_scene(latest_rules(), peer_scene_names[scene], {width, height});
  Stepper stepper(world);
  Air air(world.size());
  Flow flow(world.size());
  Pieces pieces(world.size());
  Joints joints;
  double worst_ms = 0;
  while (world.tick() < peer_scene_ticks) {
    const double began = host_now_ms();
    for (int tick = 0; tick < stretch_ticks; ++tick)
      stepper.step({world, air, flow, pieces, joints});
    worst_ms = std::max(worst_ms, host_now_ms() - began);
  }
  return worst_ms * 1000 / stretch_ticks;
}

// Null past the last.
SANDLOT_EXPORT const char* starter_name(size_t starter) {
  return starter < starters().size() ? starters()[starter].name.data() : nullptr;
}

// The microseconds of the worst tick in a starter's first ten seconds.
SANDLOT_EXPORT double time_starter(size_t starter) {
  return worst_tick_us(simulation_of(starter_snapshot(latest_rules(), starters()[starter], 1)),
                       600);
}

// What the starters are held to: the same, for mix at their size under the first release's rules.
SANDLOT_EXPORT double time_classic_mix() {
  return worst_tick_us(Simulation(peer_scene(classic_rules(), "mix", starter_size)),
                       peer_scene_ticks);
}

}  // namespace sandlot
