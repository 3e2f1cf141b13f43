// Times the stepper on the comparison scenes. tests/bench/bench.js runs this and reads its JSON.
#include <benchmark/benchmark.h>

#include <string>

#include "common/sim/stepper.hpp"
#include "tests/support/peer_scenes.hpp"

namespace sandlot {
namespace {

// One iteration is one tick.
void step_scene(benchmark::State& state, std::string_view name) {
  World world = peer_scene(name);
  Stepper stepper(world.layout());
  const int wood = world.count(material::wood);
  for ([[maybe_unused]] const auto tick : state) stepper.step(world);
  state.counters["wood_burnt"] = wood - world.count(material::wood);
  state.SetLabel(std::string(best_scanner().instruction_set));
}

}  // namespace
}  // namespace sandlot

int main(int argc, char** argv) {
  for (const std::string_view name : sandlot::peer_scene_names) {
    benchmark::RegisterBenchmark(name.data(), sandlot::step_scene, name)
        ->Iterations(sandlot::peer_scene_ticks)
        ->Repetitions(5)
        ->Unit(benchmark::kMicrosecond);
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
