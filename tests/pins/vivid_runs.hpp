// The runs that pin version 3 of the rules.
#pragma once

#include "tests/pins/kinetic_runs.hpp"

namespace sandlot {

// What a player does with a character, in a run of a course or outside one.
inline Command character_command(const Simulation& /*simulation*/, Brush brush, Point from,
                                 Random& random) {
  switch (random.below(16)) {
    case 0:
    case 1:
      return Spawn{from, 0xff8a80};
    case 2:
      return random.one_in(8) ? Command{Leave{}} : Stroke{brush, from, from};
    case 3:
      return random.one_in(8) ? Command{Dismiss{PlayerId{2}}} : Lift{};
    case 4:
    case 5:
    case 6:
    case 7: {
      const auto use = static_cast<Wielding>(random.below(3));
      const Point aim = random.point({1, 1}, 12);
      return Wield{use, aim, random.one_in(2)};
    }
    default:
      return Move{static_cast<Buttons>(random.one_in(2) ? go_right | go_up : random.below(16))};
  }
}

inline Command pinned_course_command(const Simulation& simulation, Brush brush, Point from,
                                     Random& random) {
  if (!simulation.course().plan.goals.empty())
    return random.one_in(3) ? Command{EndRun{}} : Restart{};
  const Size size = simulation.world().size();
  const std::string material(simulation.rules().spec(brush.material).name);
  const auto kind = static_cast<GoalKind>(random.below(3));
  const Rect area = Rect{from.x, from.y, from.x + 20, from.y + 20}.within(size);
  return MarkCourse{{.start = random.point(size),
                     .goals = {{kind, area, material, 20}},
                     .inks = {{material, 60}}}};
}

inline Command pinned_climate(Random& random) {
  Climate climate{.wind = random.one_in(3) ? random.between(-max_wind, max_wind) : 0};
  climate.gravity = random.pick(std::array{0, 1, 4, 4, 4});
  climate.set_switches(random.below(32));
  climate.hour = static_cast<Hour>(random.below(3));
  return ChangeClimate{climate};
}

inline Command pinned_break(const Simulation& simulation, Point from, Random& random) {
  if (simulation.pieces().all().empty()) return Lift{};
  const PieceId piece = random.pick(simulation.pieces().all()).id;
  Steer steer{{}, {}, {{piece, random.point({1, 1}, 200), {from, from + Point{1, 0}}}}};
  if (!simulation.joints().all().empty())
    steer.snaps = {{piece, random.pick(simulation.joints().all()).id}};
  return steer;
}

// Any command that acts on a world under these rules.
inline Command vivid_command(const Simulation& simulation, Brush brush, Point from,
                             Random& random) {
  const Point to = from + random.point({1, 1}, 20);
  const std::vector<Joint>& joints = simulation.joints().all();
  const std::vector<Sign>& signs = simulation.signs().all();
  switch (random.below(30)) {
    case 0:
    case 1:
      return LooseShape{{static_cast<Figure>(random.below(3)), false, brush, from, to}};
    case 2:
    case 3: {
      const auto kind = static_cast<JointKind>(random.below(6));
      return Join{kind, from, to, 0, is_hinge(kind)};
    }
    case 4:
      return Drive{joints.empty() ? 0 : random.pick(joints).id, from, random.between(-1, 1)};
    case 5: {
      const auto mount = static_cast<Mount>(random.below(4));
      std::vector<Point> cells(49);
      for (int i = 0; i < 49; ++i) cells[i] = from + Point{i % 7 - 3, i / 7 - 3};
      return PastePiece::of(cells, {{from, random.below(full_turn / 4)}, mount});
    }
    case 6:
      return random.one_in(2) ? Command{Cancel{}}
                              : MoveSign{signs.empty() ? to : signs[0].at, from};
    case 7:
      return Fence{{Rect{0, 0, from.x, from.y}.within(simulation.world().size())}};
    case 8:
      return pinned_climate(random);
    case 9:
      return pinned_break(simulation, from, random);
    case 10:
      return pinned_course_command(simulation, brush, from, random);
    case 11:
    case 12:
    case 13:
    case 14:
    case 15:
    case 16:
      return character_command(simulation, brush, from, random);
    default:
      return kinetic_command(simulation, brush, from, random);
  }
}

inline std::vector<PinnedRun> vivid_runs() {
  const Ruleset& rules = *rules_of_version(3);
  std::vector<PinnedRun> runs = comparison_runs(rules);
  for (const char* name :
       {"blaze",         "bomb",           "volcano",     "surf",       "cave",    "hourglass",
        "fountain",      "forest",         "circuit",     "demolition", "foundry", "draughts",
        "castle",        "mill",           "siege",       "bridge",     "crane",   "balloons",
        "terrarium",     "island",         "reactor",     "counter",    "sorter",  "engine",
        "heating-curve", "density-column", "distillation"}) {
    runs.push_back(starter_run(name, {0, 1, 60, 300}));
  }
  for (const char* name : {"aqueduct", "belts", "bounce", "crates", "dam", "deep-dive", "ferry",
                           "fire-brigade", "first-steps", "portals", "tunnel", "updraught"}) {
    runs.push_back({.name = "course " + std::string(name),
                    .start = {},
                    .checked_at = {0, 60, 600},
                    .palette = {material_named("brick", rules), rules.named().wall},
                    .command = character_command,
                    .world_file = "courses/" + std::string(name) + ".sandlot"});
  }
  add_material_runs(runs, rules, vivid_command);
  add_reaction_runs(runs, rules);
  return runs;
}

inline std::vector<PinnedRun> runs_of_version(int version) {
  return version == 1 ? classic_runs() : version == 2 ? kinetic_runs() : vivid_runs();
}

}  // namespace sandlot
