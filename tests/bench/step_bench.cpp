// Times the stepper on the comparison scenes. tests/bench/steps.js runs this and reads its JSON.
#include <benchmark/benchmark.h>

#include <chrono>

#include <string>

#include "common/engine/commands.hpp"
#include "common/passes/vector/scan.hpp"
#include "common/rules/material_map.hpp"
#include "server/formats/world_file.hpp"
#include "server/mechanics/mechanics.hpp"
#include "tests/support/dear_worlds.hpp"
#include "tests/support/liquid_scenes.hpp"
#include "tests/support/materials.hpp"

namespace sandlot {
namespace {

constexpr Size ten_places{2, 5};

// One iteration is one tick.
void step_world(benchmark::State& state, World world) {
  Stepper stepper(world);
  Air air(world.size());
  Flow flow(world.size());
  Pieces pieces(world.size());
  Joints joints;
  const Material fuel = peer_scene_fuel(world.rules());
  const int before = world.count(fuel);
  for ([[maybe_unused]] const auto tick : state) stepper.step({world, air, flow, pieces, joints});
  state.counters["burnt"] = before - world.count(fuel);
  state.SetLabel(std::string(best_scanner().instruction_set));
}

void step_scene(benchmark::State& state, const Ruleset* rules, std::string_view name, Size places,
                int copies) {
  step_world(state, peer_scene(*rules, name, peer_scene_size, places, copies));
}

// The scene, with a pack's copies in place of sand, water and oil.
void step_scene_from_pack(benchmark::State& state, std::string_view name) {
  std::vector<std::string> names = latest_rules().names_by_id();
  std::string pack;
  for (const std::string original : {"sand", "water", "oil"}) {
    const std::string& copy = names[id_of(material_named(original))] = "own-" + original;
    pack += "[material." + copy + "]\n";
    pack += "like = \"" + original + "\"\n";
  }
  const std::shared_ptr<const Ruleset> rules = rules_with_pack_text(latest_rules(), pack);
  World world = peer_scene(latest_rules(), name);
  world.change_rules(MaterialMap(names, *rules));
  step_world(state, std::move(world));
}

void step_liquid(benchmark::State& state, const Ruleset* rules, std::string_view name) {
  LiquidScene scene(*rules, name);
  Mechanics mechanics;
  for ([[maybe_unused]] const auto tick : state) {
    scene.feed();
    mechanics.advance(scene.simulation());
  }
}

// A lake in a room of the usual size, whose surface starts 160 cells out of level.
void step_slosh(benchmark::State& state, const Ruleset* rules) {
  Simulation simulation(World(*rules, {1024, 576}));
  World& world = simulation.world();
  for (Point p; p.x < 1024; ++p.x) {
    for (p.y = 220 + p.x * 160 / 1024; p.y < 576; ++p.y) world.put(p, Cell{rules->named().water});
  }
  double written = 0;
  for ([[maybe_unused]] const auto tick : state) {
    world.writes().clear();
    simulation.advance();
    written += world.writes().cells().count();
  }
  state.counters["written"] = benchmark::Counter(written, benchmark::Counter::kAvgIterations);
}

// A gale through an empty world, so that the air moves everywhere and nothing else does.
void step_gale(benchmark::State& state) {
  Simulation simulation(World(latest_rules(), peer_scene_size));
  simulation.apply(the_room, ChangeClimate{{max_wind}});
  for ([[maybe_unused]] const auto tick : state) simulation.advance();
}

void step_classic_mix(benchmark::State& state) {
  Simulation simulation(peer_scene(classic_rules(), "mix", peer_scene_size));
  for ([[maybe_unused]] const auto tick : state) simulation.advance();
}

// The fire scene again, with nothing looking for what has come loose.
void step_fire_held(benchmark::State& state) {
  Simulation simulation(peer_scene(latest_rules(), "fire", peer_scene_size));
  simulation.apply(the_room, ChangeClimate{{.solids_fall = false}});
  for ([[maybe_unused]] const auto tick : state) simulation.advance();
}

void step_large_classic_mix(benchmark::State& state) {
  Simulation simulation(peer_scene(classic_rules(), "mix", {1024, 576}));
  for ([[maybe_unused]] const auto tick : state) simulation.advance();
}

// Two hundred blocks of about 150 cells, which fall through pegs and pile up.
void step_pieces(benchmark::State& state) {
  Simulation simulation(World(latest_rules(), {1024, 576}));
  const auto box = [&](Material material, Point at, Point size) {
    simulation.apply(the_room, Shape{Figure::box, false, {material}, at, at + size});
  };
  for (int i = 0; i < 200; ++i) {
    const Point at{112 + i % 40 * 20, 4 + i / 40 * 24};
    box(material::wood, at, {8 + i % 7, 14 - i % 5});
    simulation.apply(the_room, Handle{Handling::loosen, at});
    if (i < 64)
      box(material::wall, {80 + i % 16 * 56 + i / 16 % 2 * 28, 180 + i / 16 * 80}, {3, 3});
  }
  Mechanics mechanics;
  size_t bytes = 0;
  int64_t awake = 0;
  for ([[maybe_unused]] const auto tick : state) {
    if (std::optional<Steer> steer = mechanics.steer(simulation)) {
      Writer out;
      transfer(out, *steer);
      bytes += out.take().size();
      simulation.apply(the_room, *steer);
    }
    simulation.advance();
    for (const Piece& piece : simulation.pieces().all()) awake += int{piece.awake_ticks > 0};
  }
  const auto ticks = static_cast<double>(state.iterations());
  state.counters["awake"] = static_cast<double>(awake) / ticks;
  state.counters["bytes_a_second"] = static_cast<double>(bytes) * ticks_per_second / ticks;
}

// The largest world, with as many rings inside each other as may be loose.
void step_rings(benchmark::State& state) {
  Simulation simulation(World(latest_rules(), {2048, 1152}));
  const Brush concrete{material_named("concrete"), 2};
  for (int radius = 560; radius > 0 && simulation.pieces().total_cells() < max_loose_cells - 11'000;
       radius -= 8) {
    const Point middle{1024, 570};
    const Point by{radius, radius};
    simulation.apply(the_room,
                     LooseShape{{Figure::ellipse, true, concrete, middle - by, middle + by}});
  }
  Mechanics mechanics;
  std::chrono::duration<double, std::milli> worst{};
  for ([[maybe_unused]] const auto tick : state) {
    const auto began = std::chrono::steady_clock::now();
    mechanics.advance(simulation);
    worst = std::max<decltype(worst)>(worst, std::chrono::steady_clock::now() - began);
  }
  state.counters["worst_ms"] = worst.count();
}

void time_worst_tick(benchmark::State& state, Simulation& simulation) {
  std::chrono::duration<double, std::milli> worst{};
  for ([[maybe_unused]] const auto tick : state) {
    const auto began = std::chrono::steady_clock::now();
    simulation.advance();
    worst = std::max<decltype(worst)>(worst, std::chrono::steady_clock::now() - began);
  }
  state.counters["worst_ms"] = worst.count();
}

// The largest world, full of TNT that is lit in the middle.
void step_tnt(benchmark::State& state) {
  World world(latest_rules(), {2048, 1152});
  for (Point p; p.y < 1152; ++p.y) {
    for (p.x = 0; p.x < 2048; ++p.x) world.put(p, Cell{material_named("tnt")});
  }
  world.put(Point{1024, 576}, Cell{material_named("tnt"), {}, from_celsius(900)});
  Simulation simulation(std::move(world));
  time_worst_tick(state, simulation);
  state.counters["tnt_left"] = simulation.world().count(material_named("tnt"));
}

// The label says what the world is made of.
void step_dear_world(benchmark::State& state) {
  DearWorld dear = dear_world(static_cast<uint32_t>(state.range(0)));
  Simulation simulation(std::move(dear.world));
  // Some passes run only in every sixteenth tick.
  simulation.skip_to(11);
  time_worst_tick(state, simulation);
  state.SetLabel(dear.description);
}

}  // namespace
}  // namespace sandlot

int main(int argc, char** argv) {
  using namespace sandlot;
  for (const std::string_view name : peer_scene_names) {
    const auto add = [&](std::string_view variant, const Ruleset& rules, Size places, int copies) {
      const std::string title = std::string(name) + "/" + std::string(variant);
      benchmark::RegisterBenchmark(title.c_str(), step_scene, &rules, name, places, copies)
          ->Iterations(peer_scene_ticks)
          ->Unit(benchmark::kMicrosecond);
    };
    add("alone", latest_rules(), {1, 1}, 1);
    add("area", latest_rules(), ten_places, 1);
    add("activity", latest_rules(), ten_places, 10);
    add("classic", classic_rules(), {1, 1}, 1);
    add("kinetic", *rules_named("kinetic"), {1, 1}, 1);
  }
  for (const std::string version : {"latest", "kinetic"}) {
    const auto add = [&](std::string_view name, auto step, auto... args) {
      const std::string title = "liquid-" + std::string(name) + "/" + version;
      benchmark::RegisterBenchmark(title.c_str(), step, rules_named(version), args...)
          ->Iterations(peer_scene_ticks)
          ->Unit(benchmark::kMicrosecond);
    };
    for (const std::string_view name : liquid_scene_names) add(name, step_liquid, name);
    add("slosh", step_slosh);
  }
  for (const std::string_view name : {"avalanche", "dam", "mix"}) {
    benchmark::RegisterBenchmark((std::string(name) + "/pack").c_str(), step_scene_from_pack, name)
        ->Iterations(peer_scene_ticks)
        ->Unit(benchmark::kMicrosecond);
  }
  for (const auto& [title, run, ticks] : {std::tuple("air/gale", &step_gale, 300),
                                          {"air/classic-mix", step_classic_mix, 300},
                                          {"solids/fire-held", step_fire_held, 300},
                                          {"solids/classic-mix", step_large_classic_mix, 300},
                                          {"solids/pieces", step_pieces, 180},
                                          {"solids/rings", step_rings, 120},
                                          {"air/tnt", step_tnt, 3000}}) {
    benchmark::RegisterBenchmark(title, run)->Iterations(ticks)->Unit(benchmark::kMicrosecond);
  }
  benchmark::RegisterBenchmark("dear", step_dear_world)->DenseRange(0, 99)->Iterations(6);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
