// The law of undo: it loses no matter, and in a still world gives back what was there.

#include <gtest/gtest.h>

#include "common/scene/copying.hpp"
#include "tests/netsim/random_visitors.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

// One use of a tool, as the page sends it.
std::vector<Command> any_gesture(RandomVisitors& visitors) {
  Random& random = visitors.random();
  const Simulation& simulation = visitors.room().simulation();
  while (true) {
    const Command command = visitors.any_command();
    if (traits_of(command).undo == UndoStep::none || is<Drag>(command) ||
        (is<Join>(command) && continues_the_last(command)) || is<PastePiece>(command))
      continue;
    if (is<Stroke>(command)) return {command, Drag{random.point({1, 1}, 10)}};
    if (const auto* handle = std::get_if<Handle>(&command);
        handle != nullptr && handle->handling == Handling::grab)
      return {command, Handle{Handling::grab, random.point(RandomVisitors::size)}};
    if (!is<Paste>(command)) return {command};
    const Point corner = random.point({64, 32});
    const auto pasted =
        commands_to_paste(copy_of(simulation, {corner.x, corner.y, corner.x + 32, corner.y + 32}),
                          random.point(RandomVisitors::size), RandomVisitors::size);
    if (const auto* commands = std::get_if<0>(&pasted)) return *commands;
  }
}

// Returns whether it has made a step.
bool use_tool(PlayedRoom& room, int who, const std::vector<Command>& gesture, int held_ticks) {
  const int steps = room.undo_depth_of(who).undo;
  const Tag last = room.last_step_of(who);
  for (const Command& command : gesture) room.act(who, command);
  room.run(held_ticks);
  room.act(who, Lift{});
  EXPECT_LE(room.undo_depth_of(who).undo, steps + 1) << "one gesture is one step";
  // A large step may crowd out the oldest, so their number does not tell.
  return room.last_step_of(who) > last;
}

// All that is in a world, as lines that can be compared. Flames and smoke are left out, since what
// covers them does not keep them, and so are speeds, since an undo of a stir stops everything.
std::set<std::string> all_that_is_in(const Simulation& simulation) {
  const World& world = simulation.world();
  const Ruleset& rules = world.rules();
  const auto text = [](Point p) { return std::to_string(p.x) + "," + std::to_string(p.y) + " "; };
  std::map<Index, std::string> holds;
  for (const Piece& piece : simulation.pieces().all()) {
    // One whose hub has been erased comes off its mount in the next tick.
    const auto hub = std::find(piece.shape->begin(), piece.shape->end(), Point{});
    const bool has_hub = hub != piece.shape->end() &&
                         rules.sets().structural.contains(
                             world.material((*piece.places)[hub - piece.shape->begin()]));
    for (size_t i = 0; i < piece.size(); ++i) {
      holds[(*piece.places)[i]] =
          " at " + text((*piece.shape)[i]) + "of a piece at " + text(piece.laid.origin) +
          "turned " + std::to_string(piece.laid.angle) + ", mount " +
          std::to_string(static_cast<int>(has_hub ? piece.mount : Mount::none));
    }
  }
  std::set<std::string> all;
  for_each_filled(world, [&](Index at) {
    const Cell cell = world.cell(at);
    const MaterialSpec& s = rules.spec(cell.material);
    if (rules.is_airy(cell.material) && s.lifetime.ticks > 0) return;
    all.insert(text(world.layout().point(at)) + std::string(s.name) + ", state " +
               std::to_string(cell.state.at_speeds(0, 0).word()) + ", heat " +
               std::to_string(cell.heat) +
               (rules.sets().structural.contains(cell.material) ? holds[at] : ""));
  });
  for (const auto& [id, kind, ends, length] : simulation.joints().all()) {
    all.insert(text(ends[0]) + text(ends[1]) + "a joint of kind " +
               std::to_string(static_cast<int>(kind)) + ", length " + std::to_string(length));
  }
  for (const Sign& sign : simulation.signs().all())
    all.insert(text(sign.at) + "a sign: " + sign.text);
  return all;
}

testing::AssertionResult has_just(const Simulation& simulation,
                                  const std::set<std::string>& wanted) {
  const std::set<std::string> found = all_that_is_in(simulation);
  if (found == wanted) return testing::AssertionSuccess();
  const auto first_beyond = [](const std::set<std::string>& a, const std::set<std::string>& b) {
    const auto line = std::find_if(a.begin(), a.end(),
                                   [&](const std::string& each) { return !b.contains(each); });
    return line != a.end() ? *line : "nothing";
  };
  return testing::AssertionFailure() << "it lacks " << first_beyond(wanted, found) << "; it has "
                                     << first_beyond(found, wanted);
}

// The room runs between turns, so that tools meet fallen grains, mixtures and tumbled pieces.
TEST(UndoLaw, InAStillWorldItGivesBackWhatWasThere) {
  int steps_undone = 0;
  for (const uint32_t seed : seeds_and(12, {274, 438, 567, 943})) {
    RandomVisitors visitors(seed);
    PlayedRoom& room = visitors.room();
    Random& random = visitors.random();
    for (int turn = 0; turn < 16; ++turn) {
      const int who = random.below(PlayedRoom::players);
      if (random.one_in(4)) visitors.pick_up_a_crate(who);
      if (random.one_in(6)) visitors.build_a_cart(who);
      room.act(who, Lift{});
      room.run(random.between(2, 30));
      room.act(PlayedRoom::owner, Pause{true});

      std::string trace =
          "seed " + std::to_string(seed) + ", turn " + std::to_string(turn) + ", commands";
      std::vector<std::set<std::string>> states{all_that_is_in(room.simulation())};
      for (int left = random.between(1, 3); left > 0; --left) {
        const std::vector<Command> gesture = any_gesture(visitors);
        trace += " " + std::to_string(gesture.empty() ? 0 : gesture.front().index());
        if (use_tool(room, who, gesture, 1)) states.push_back(all_that_is_in(room.simulation()));
        ASSERT_TRUE(has_just(room.simulation(), states.back())) << trace << " made no step";
      }
      if (random.one_in(10)) room.restart();
      for (size_t step = states.size() - 1; step > 0; --step, ++steps_undone) {
        room.act(who, Undo{});
        ASSERT_TRUE(has_just(room.simulation(), states[step - 1])) << trace << ", undo " << step;
      }
      for (size_t step = 1; step < states.size(); ++step) {
        room.act(who, Redo{});
        ASSERT_TRUE(has_just(room.simulation(), states[step])) << trace << ", redo " << step;
      }
      room.act(PlayedRoom::owner, Pause{false});
    }
  }
  EXPECT_GT(steps_undone, 10);
}

// Kinds of matter that only change their form, whatever heat, cold and falls do to them.
constexpr std::array<std::array<std::string_view, 5>, 3> kinds_of_matter{
    {{"water", "ice", "steam", "cloud", "snow"},
     {"sand", "glass"},
     {"stone", "gravel", "lava", "pin", "motor"}}};

std::array<int, kinds_of_matter.size()> matter_in(const World& world) {
  std::array<int, kinds_of_matter.size()> counts{};
  for (size_t kind = 0; kind < counts.size(); ++kind) {
    for (const std::string_view name : kinds_of_matter[kind]) {
      if (const auto material = world.rules().find(name)) counts[kind] += world.count(*material);
    }
  }
  return counts;
}

// A solid that was covered or erased gives way to any that has come to be in its place.
int solids_displaced(const World& before, const World& now) {
  int displaced = 0;
  for_each_filled(before, [&](Index at) {
    const Ruleset& rules = now.rules();
    displaced += int{rules.is_solid(before.material(at)) && rules.is_solid(now.material(at)) &&
                     before.tag(at) != now.tag(at)};
  });
  return displaced;
}

TEST(UndoLaw, InAMovingWorldItLosesNoMatter) {
  for (const uint32_t seed : seeds_and(12, {316, 680})) {
    RandomVisitors visitors(seed);
    PlayedRoom& room = visitors.room();
    Random& random = visitors.random();
    const auto any_matter = [&] {
      return material_named(
          random.pick(std::array{"water", "water", "ice", "sand", "glass", "stone"}),
          room.world().rules());
    };
    room.act(PlayedRoom::owner, Clear{});
    for (int boxes = 0; boxes < 6; ++boxes) {
      const Point corner = random.point(RandomVisitors::size);
      room.act(PlayedRoom::owner,
               Shape{Figure::box, false, {any_matter()}, corner, corner + random.point({40, 24})});
    }
    for (int turn = 0; turn < 20; ++turn) {
      const int who = random.below(PlayedRoom::players);
      std::vector<Command> gesture = any_gesture(visitors);
      Brush* brush = gesture.empty() ? nullptr : brush_of(gesture.front());
      if (brush != nullptr) {
        brush->material = random.one_in(4) ? Material::empty : any_matter();
        brush->action = static_cast<Action>(random.below(4));
      }
      const bool lays = brush != nullptr ? brush->action <= Action::replace
                                         : !gesture.empty() && traits_of(gesture.front()).undo ==
                                                                   UndoStep::continued;
      const World before = room.world();
      if (!use_tool(room, who, gesture, random.below(lays ? 10 : 90))) continue;
      room.run(random.below(40));
      if (random.one_in(3)) continue;

      SCOPED_TRACE("seed " + std::to_string(seed) + ", turn " + std::to_string(turn) +
                   ", command " + std::to_string(gesture.front().index()) +
                   (lays ? ", which lays" : ""));
      room.act(who, Undo{});
      const int excused = lays ? solids_displaced(before, room.world()) : 0;
      for (size_t kind = 0; kind < kinds_of_matter.size(); ++kind) {
        const int lost = matter_in(before)[kind] - matter_in(room.world())[kind];
        ASSERT_GE(lost, 0) << kinds_of_matter[kind][0];
        ASSERT_LE(lost, excused) << kinds_of_matter[kind][0];
      }
      if (random.one_in(2)) continue;
      // A pin takes the place of cells of any kind, so this counts them all together.
      const int empty = room.world().count(Material::empty);
      room.act(who, Redo{});
      if (!lays) {
        ASSERT_EQ(room.world().count(Material::empty), empty) << "the redo";
      }
    }
  }
}

TEST(UndoLaw, TakingBackAClearOrARestoreKeepsWhatWasDrawnSince) {
  for (const bool clears : {true, false}) {
    PlayedRoom room(blank_world({96, 64}));
    const auto box = [](Material material, Point from, Point to) {
      return Shape{Figure::box, false, {material}, from, to};
    };
    const int64_t blank = room.checkpoints().back().id;
    room.act(1, box(material::wall, {0, 60}, {95, 63}));
    clears ? room.act(PlayedRoom::owner, Clear{})
           : void(room.restore(PlayedRoom::owner, {blank, 0}));
    const auto take_back = [&](Occasion occasion) {
      const std::vector<Checkpoint> all = room.checkpoints();
      const auto before = std::find_if(all.rbegin(), all.rend(), [&](const Checkpoint& each) {
        return each.occasion == occasion;
      });
      room.restore(PlayedRoom::owner, {before->id, 0}, WorkSince::kept);
      room.run(60);
    };
    room.act(2, box(material::sand, {10, 50}, {19, 59}));
    room.act(3, LooseShape{box(material::wood, {60, 20}, {69, 29})});
    room.act(3, PutSign{{{5, 5}, SignKind::text, "mine"}});
    room.run(2);
    take_back(clears ? Occasion::before_clear : Occasion::before_restore);
    EXPECT_EQ(room.world().count(material::wall), 96 * 4);
    EXPECT_EQ(room.world().count(material::sand), 100);
    EXPECT_EQ(room.world().cell(Point{65, 55}).material, material::wood)
        << "the crate is still loose";
    EXPECT_EQ(room.simulation().signs().all().size(), 1U);

    if (clears) {
      room.act(2, Undo{});
      EXPECT_EQ(room.world().count(material::sand), 0);
    } else {
      take_back(Occasion::before_restore);
      EXPECT_EQ(room.world().count(material::wall), 0);
      EXPECT_EQ(room.world().count(material::sand), 100);
    }
    EXPECT_EQ(room.world().count(material::wood), 100);
  }
}

TEST(UndoLaw, TakingBackAClearKeepsTheJointsOfACarThatWasBuiltSince) {
  PlayedRoom room(blank_world({160, 64}));
  const Material coal = *room.world().rules().find("coal");
  room.act(1, Shape{Figure::box, false, {material::wall}, {0, 60}, {159, 63}});
  room.act(PlayedRoom::owner, Clear{});
  room.act(PlayedRoom::owner, Pause{true});
  room.act(2, Shape{Figure::box, false, {material::wood}, {30, 20}, {99, 29}});
  for (const auto& [x, handling] : {std::pair(40, Handling::motor), {90, Handling::pin}}) {
    room.act(2, Shape{Figure::ellipse, false, {coal}, {x - 9, 23}, {x + 9, 41}});
    room.act(2, Handle{handling, {x, 32}});
  }
  const auto joints = [&] {
    std::set<std::pair<JointKind, int>> all;
    for (const Joint& joint : room.simulation().joints().all())
      all.insert({joint.kind, joint.ends[0].x});
    return all;
  };
  const auto built = joints();
  ASSERT_EQ(built.size(), 2U);
  const std::vector<Checkpoint> all = room.checkpoints();
  const auto before = std::find_if(all.begin(), all.end(), [](const Checkpoint& each) {
    return each.occasion == Occasion::before_clear;
  });
  room.restore(PlayedRoom::owner, {before->id, 0}, WorkSince::kept);
  room.run(3);
  EXPECT_EQ(room.world().count(material::wall), 160 * 4);
  EXPECT_EQ(joints(), built);
}

}  // namespace
}  // namespace sandlot
