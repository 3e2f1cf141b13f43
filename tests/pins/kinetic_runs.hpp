// The runs that pin version 2 of the rules.
#pragma once

#include "tests/pins/classic_runs.hpp"

namespace sandlot {

inline Command pinned_steer(const Simulation& simulation, Random& random) {
  if (simulation.pieces().all().empty()) return Lift{};
  const auto& pieces = simulation.pieces().all();
  const Piece& piece = pieces[random.below(static_cast<int>(pieces.size()))];
  Correction correction{piece.id, {.at = random.point({1, 1}, 200), .falls = true}};
  correction.by.velocity = random.point({1, 1}, 200);
  correction.by.spin = random.between(-200, 200);
  return Steer{{correction}, {{piece.id, piece.laid.origin, random.below(400)}}};
}

// Any command that acts on a world under these rules.
inline Command kinetic_command(const Simulation& simulation, Brush brush, Point from,
                               Random& random) {
  const Point to = from + random.point({1, 1}, 12);
  switch (random.below(20)) {
    case 0:
      return Stir{brush.radius * 2, from, to};
    case 1:
      return Blow{brush.radius * 3, from, to};
    case 2: {
      const int wind = random.one_in(3) ? random.between(-max_wind, max_wind) : 0;
      return ChangeClimate{{wind, random.pick(std::array{0, 1, 4, 4, 4})}};
    }
    case 3:
    case 4:
      return Handle{static_cast<Handling>(random.below(5)), from};
    case 5:
    case 6:
      return pinned_steer(simulation, random);
    case 7:
      return Press{from};
    case 8:
      return PutSign{{random.point(simulation.world().size()), SignKind::text, "a sign"}};
    default:
      return classic_command(simulation, brush, from, random);
  }
}

inline std::vector<PinnedRun> comparison_runs(const Ruleset& rules) {
  std::vector<PinnedRun> runs;
  runs.reserve(peer_scene_names.size());
  for (const std::string_view name : peer_scene_names) {
    runs.push_back({"scene " + std::string(name),
                    [&rules, name](Random&) { return Snapshot{peer_scene(rules, name)}; },
                    {0, 1, 10, 100, peer_scene_ticks}});
  }
  return runs;
}

// Three for each material. In the last of them, players send what `command` gives.
inline void add_material_runs(std::vector<PinnedRun>& runs, const Ruleset& rules,
                              decltype(PinnedRun::command) command) {
  for (const Material material : rules.materials()) {
    for (const std::string_view company : {"fire", "battery", "water"}) {
      const std::vector palette{material, material, material_named(company, rules), Material::empty,
                                rules.named().wire};
      runs.push_back({std::string(rules.spec(material).name) + " near " + std::string(company),
                      [&rules, palette](Random& random) {
                        return Snapshot{random_world(random, palette, Warmth::random, rules)};
                      },
                      {0, 1, 30, 200},
                      company == "water" ? palette : std::vector<Material>{},
                      command});
    }
  }
}

inline void add_reaction_runs(std::vector<PinnedRun>& runs, const Ruleset& rules) {
  for (const Reaction& reaction : definition_of_version(rules.version()).reactions) {
    const std::optional<Material> actor = rules.find(reaction.actor.name);
    const std::optional<Material> with = rules.find(reaction.with.name);
    if (!actor || !with) continue;
    runs.push_back({std::string(reaction.actor.name) + " with " + std::string(reaction.with.name),
                    [&rules, actor = *actor, with = *with](Random& random) {
                      return Snapshot{chequered_world(rules, actor, with, random)};
                    },
                    {1, 10, 100}});
  }
}

inline std::vector<PinnedRun> kinetic_runs() {
  const Ruleset& rules = *rules_of_version(2);
  std::vector<PinnedRun> runs = comparison_runs(rules);
  for (const char* name : {"hourglass", "volcano", "fountain", "forest", "circuit", "demolition",
                           "foundry", "surf", "draughts", "castle", "mill", "terrarium", "counter",
                           "sorter", "engine", "heating-curve", "density-column", "distillation"}) {
    runs.push_back(starter_run(name, {0, 1, 60, 300}));
  }
  add_material_runs(runs, rules, kinetic_command);
  add_reaction_runs(runs, rules);
  return runs;
}

}  // namespace sandlot
