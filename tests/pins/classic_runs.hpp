// The runs that pin version 1 of the rules.
#pragma once

#include "common/brush/clip.hpp"
#include "tests/pins/pinned_play.hpp"
#include "tests/support/peer_scenes.hpp"

namespace sandlot {

// Any command of the first release, with strokes the most likely.
inline Command classic_command(const Simulation& simulation, Brush brush, Point from,
                               Random& random) {
  const World& world = simulation.world();
  const Point to = from + random.point({1, 1}, 30);
  switch (random.below(24)) {
    case 0:
      return Drag{to - from};
    case 1:
      return Drop{};
    case 2:
      return random.one_in(6) ? Command{Clear{}} : Refused{};
    case 3:
      return Pause{random.one_in(4)};
    case 4:
      return random.one_in(3) ? Command{SingleStep{}} : Pause{false};
    case 5:
    case 6:
    case 7: {
      const auto figure = static_cast<Figure>(random.below(4));
      return Shape{figure, random.one_in(2), brush, from, to};
    }
    case 8: {
      const Point corner = random.point(world.size());
      const World clip = clip_of(world, {corner.x, corner.y, corner.x + 20, corner.y + 12});
      return Paste{from, clip.size(), random.one_in(2), encode_chunk(clip, 0)};
    }
    case 9:
    case 10:
      return Undo{};
    case 11:
      return Redo{};
    case 12:
      return random.one_in(3) ? Command{Retract{}} : Lift{};
    case 13:
    case 14:
    case 15:
      return Lift{};
    default:
      return Stroke{brush, from, to};
  }
}

inline std::vector<PinnedRun> classic_runs() {
  static const Ruleset& rules = classic_rules();
  std::vector<PinnedRun> runs;
  runs.reserve(peer_scene_names.size());
  for (const std::string_view name : peer_scene_names) {
    runs.push_back({"scene " + std::string(name),
                    [=](Random&) { return Snapshot{peer_scene(rules, name)}; },
                    {0, 1, 10, 100, peer_scene_ticks}});
  }
  for (const char* name :
       {"hourglass", "volcano", "fountain", "forest", "circuit", "demolition", "foundry"}) {
    runs.push_back(starter_run(name, {0, 1, 60, 300, 900}));
  }
  for (const Material material : rules.materials()) {
    for (const std::string_view company : {"fire", "battery", "water"}) {
      const std::vector palette{material, material, material_named(company, rules), Material::empty,
                                rules.named().wire};
      runs.push_back({std::string(rules.spec(material).name) + " near " + std::string(company),
                      [=](Random& random) {
                        return Snapshot{random_world(random, palette, Warmth::random, rules)};
                      },
                      {0, 1, 30, 400},
                      company == "water" ? palette : std::vector<Material>{},
                      classic_command});
    }
  }
  for (const Material actor : rules.materials()) {
    for (const Material with : rules.materials()) {
      if (rules.reaction_between(actor, with) == nullptr) continue;
      runs.push_back(
          {std::string(rules.spec(actor).name) + " with " + std::string(rules.spec(with).name),
           [=](Random& random) { return Snapshot{chequered_world(rules, actor, with, random)}; },
           {1, 10, 200}});
    }
  }
  return runs;
}

}  // namespace sandlot
