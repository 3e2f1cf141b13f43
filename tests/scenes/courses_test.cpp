// Runs of a course, as the simulation judges them.
#include "common/scene/courses.hpp"

#include "common/engine/runs.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/solutions.hpp"

namespace sandlot {
namespace {

constexpr PlayerId runner{1};
constexpr PlayerId rival{2};

const CourseRun& run_of(Lab& lab) {
  static const CourseRun none;
  const std::optional<CourseRun>& run = lab.simulation().course().run;
  return run ? *run : none;
}
bool is_over_within(Lab& lab, int ticks) {
  return lab.runs_until(ticks, [&] { return run_of(lab).phase == RunPhase::over; });
}

std::string solve(Lab& lab, std::string_view course) {
  lab.simulation().apply(runner, Spawn{});
  return play_solution(course,
                       {runner, [&]() -> const Simulation& { return lab.simulation(); },
                        [&](const Command& command) { lab.simulation().apply(runner, command); },
                        [&] { lab.run(1); }});
}

TEST(BuiltInCourses, EachIsFinishedByItsSolution) {
  EXPECT_GE(built_in_courses().size(), 10U);
  for (const Starter& course : built_in_courses()) {
    Lab lab(course_snapshot(course));
    const std::string trail = solve(lab, course.name);
    EXPECT_EQ(run_of(lab).finishers.size(), 1U) << course.name << trail;
    if (run_of(lab).finishers.empty()) continue;
    const int ticks = run_of(lab).ticks;
    lab.simulation().apply(runner, Restart{});
    solve(lab, course.name);
    // A stroke's shades go by the room's clock, and they are part of each cell's luck.
    if (lab.simulation().course().plan.inks.empty()) {
      EXPECT_EQ(run_of(lab).ticks, ticks) << course.name << ", the second time";
    }
  }
}

TEST(BuiltInCourses, NoneIsFinishedByOnlyRunningRight) {
  for (const Starter& course : built_in_courses()) {
    Lab lab(course_snapshot(course));
    lab.simulation().apply(runner, Spawn{});
    lab.simulation().apply(runner, Move{go_right});
    is_over_within(lab, 26 * ticks_per_second);
    EXPECT_TRUE(run_of(lab).finishers.empty()) << course.name;
  }
}

// A floor, a heap of sand that has yet to fall, and a run that is ready.
Lab lab_with(CoursePlan plan) {
  Lab lab(Size{120, 60});
  lab.fill("wall", {0, 56, 120, 60});
  lab.fill("sand", {100, 10, 110, 20});
  lab.simulation().apply(the_room, MarkCourse{std::move(plan)});
  lab.simulation().apply(the_room, Restart{});
  return lab;
}
CoursePlan sprint() {
  return {.start = Point{10, 55}, .goals = {{GoalKind::reach, {70, 40, 80, 56}}}};
}

TEST(Runs, StandStillUntilTheFirstInputAndAreTheSameEachTime) {
  Lab lab = lab_with(sprint());
  lab.simulation().apply(runner, Spawn{{75, 55}});
  const Checksum ready = lab.simulation().checksum();
  lab.run(30);
  EXPECT_TRUE(lab.simulation().resting());
  std::vector<std::pair<int, Checksum>> results;
  for (int tries = 0; tries < 2; ++tries) {
    EXPECT_EQ(lab.simulation().checksum(), ready);
    lab.simulation().apply(runner, Move{go_right});
    ASSERT_TRUE(is_over_within(lab, 200));
    results.emplace_back(run_of(lab).ticks, lab.simulation().checksum());
    lab.run(17);
    lab.simulation().apply(runner, Restart{});
  }
  EXPECT_NEAR(results[0].first, 72, 4);
  EXPECT_EQ(results[0], results[1]);
}

TEST(Runs, GiveNoHeadStartToAWorldThatWasChangedWhileReady) {
  Lab lab = lab_with(sprint());
  lab.simulation().apply(runner, Spawn{});
  lab.simulation().part<Characters>().all().front().at = in_parts({68, 55});
  lab.fill("wood", {20, 20, 30, 30});
  lab.simulation().apply(runner, Move{go_right});
  EXPECT_FALSE(is_over_within(lab, 60));
  EXPECT_EQ(lab.count("wood"), 0);
}

TEST(Runs, IgnoreWhatTheCourseDoesNotAllow) {
  CoursePlan plan = sprint();
  plan.digging = false;
  Lab lab = lab_with(plan);
  lab.simulation().apply(runner, Spawn{});
  lab.simulation().apply(runner, Move{go_left});
  lab.run(90);
  const Checksum before = lab.simulation().checksum();
  const Stroke wall{{material::wall, 3}, {50, 30}, {50, 30}};
  for (const Command& command :
       std::array<Command, 6>{wall, Pause{}, Clear{}, ChangeClimate{{.speed = 1}}, MarkCourse{},
                              Wield{Wielding::dig, {0, 9}}})
    lab.simulation().apply(runner, command);
  EXPECT_EQ(lab.simulation().checksum(), before);
  EXPECT_FALSE(lab.simulation().paused());
}

TEST(Runs, HaveJustSoMuchInk) {
  Lab lab =
      lab_with({.goals = {{GoalKind::fill, {0, 0, 50, 50}, "wood", 70}}, .inks = {{"wood", 70}}});
  lab.simulation().apply(runner, Stroke{{material::wood, 9}, {20, 20}, {30, 20}});
  EXPECT_TRUE(is_over_within(lab, 5));
  EXPECT_EQ(lab.count("wood"), 70);
  EXPECT_EQ(ink_used(lab.simulation().course()), 70);
  EXPECT_EQ(run_of(lab).finishers.size(), 1U);
}

TEST(Runs, AreLostWithWhatHadToBeKept) {
  for (const bool is_held_up : {false, true}) {
    Lab lab = lab_with(
        {.goals = {{GoalKind::keep, {80, 0, 120, 26}, "sand", 90}}, .inks = {{"wood", 200}}});
    const int y = is_held_up ? 22 : 45;
    lab.simulation().apply(runner, Stroke{{material::wood, 1}, {80, y}, {119, y}});
    ASSERT_TRUE(is_over_within(lab, 100));
    EXPECT_EQ(run_of(lab).finishers.size(), size_t{is_held_up});
  }
}

TEST(Runs, OfFriendsHaveACountdownAndAnOrder) {
  Lab lab = lab_with(sprint());
  for (const PlayerId player : {runner, rival}) lab.simulation().apply(player, Spawn{});
  lab.simulation().apply(rival, Move{go_right});
  lab.run(170);
  EXPECT_EQ(run_of(lab).phase, RunPhase::countdown);
  EXPECT_FALSE(lab.simulation().resting());
  EXPECT_EQ(lab.simulation().characters().of(rival)->feet().x, 10);
  lab.run(30);
  lab.simulation().apply(runner, Move{go_right});
  ASSERT_TRUE(is_over_within(lab, 200));
  ASSERT_EQ(run_of(lab).finishers.size(), 2U);
  EXPECT_EQ(run_of(lab).finishers[0].player, rival);
  EXPECT_EQ(run_of(lab).finishers[1].ticks - run_of(lab).finishers[0].ticks, 20);
}

TEST(Runs, SendACharacterBackToItsLastCheckpoint) {
  CoursePlan plan = sprint();
  plan.checkpoints = {{40, 55}};
  Lab lab = lab_with(plan);
  lab.simulation().apply(runner, Spawn{});
  lab.simulation().apply(runner, Move{go_right});
  lab.run(55);
  lab.simulation().apply(runner, Spawn{{75, 55}});
  EXPECT_EQ(lab.simulation().characters().of(runner)->feet(), (Point{40, 55}));
}

TEST(Runs, EndWithTheWorldAsItWasBuilt) {
  Lab lab = lab_with(sprint());
  const World built = lab.world();
  const Checksum key = key_of_course(lab.simulation());
  lab.simulation().apply(runner, Spawn{});
  lab.simulation().apply(runner, Move{go_right});
  lab.run(50);
  Lab saved(std::get<Snapshot>(
      decode_snapshot(encode_snapshot(lab.world(), lab.simulation().save_parts()))));
  saved.simulation().apply(the_room, EndRun{});
  EXPECT_TRUE(same_cells(saved.world(), built));
  EXPECT_TRUE(saved.simulation().paused());
  saved.simulation().apply(the_room, Restart{});
  EXPECT_EQ(key_of_course(saved.simulation()), key);
}

}  // namespace
}  // namespace sandlot
