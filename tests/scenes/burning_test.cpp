// How long things burn, what they leave, and what a blast does to the ground.
#include "common/scene/props.hpp"
#include "common/scene/starters.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

constexpr int a_second = ticks_per_second;

TEST(Burning, AThickLogBurnsFromTheOutsideForMostOfAMinute) {
  Lab lab(Size{80, 80});
  lab.fill("wall", {20, 70, 22, 80});
  lab.fill("wood", {10, 60, 70, 70});
  lab.fill("fire", {30, 70, 60, 74});
  lab.run(10 * a_second);
  EXPECT_EQ(lab.count("wood", {14, 63, 66, 67}), 52 * 4);
  EXPECT_GT(lab.count("ember"), 80);
  lab.run(30 * a_second);
  EXPECT_GT(lab.count("ember"), 40);
  EXPECT_TRUE(lab.uses_up("wood", 40 * a_second));
}

TEST(Burning, PaperFlashes) {
  Lab lab(Size{120, 40});
  lab.fill("paper", {0, 37, 120, 40});
  lab.fill("fire", {56, 34, 64, 37});
  EXPECT_TRUE(lab.uses_up("paper", 3 * a_second));
}

TEST(Burning, ACandleLastsOverHalfAMinute) {
  Lab lab(Size{80, 100});
  lab.fill("wax", {34, 50, 46, 100});
  lab.pour("fire", {40, 47}, 4, 40);
  lab.run(30 * a_second);
  EXPECT_GT(lab.count("burning-wax"), 0);
  EXPECT_GT(lab.count("wax"), 100);
}

TEST(Burning, AFireIsNotSmotheredInsideWood) {
  Lab lab(Size{60, 60});
  lab.fill("wood", {10, 30, 50, 60});
  lab.fill("fire", {16, 36, 44, 54});
  EXPECT_TRUE(lab.uses_up("wood", 90 * a_second));
  EXPECT_LT(lab.count("coal"), 10);
}

TEST(HouseFire, SpreadsFromRoomToRoomAndLeavesACharredFrame) {
  World world = blank_world({160, 200}, 1);
  Sketch sketch(world, world.size());
  const Rect walls = draw_house(sketch, {{80, 200}, 60, 2});
  Lab lab(std::move(world));
  lab.fill("fire", {walls.left + 7, 180, walls.left + 12, 200});
  const Rect furthest_room{84, walls.top + 6, walls.right - 6, walls.top + storey_height + 1};
  const int timber = lab.count("wood");
  lab.run(a_second);
  EXPECT_EQ(lab.count("ember", furthest_room), 0);
  EXPECT_TRUE(
      lab.runs_until(30 * a_second, [&] { return lab.count("ember", furthest_room) > 30; }));
  ASSERT_TRUE(lab.uses_up("ember", 120 * a_second));
  EXPECT_LT(lab.count("wood"), timber / 10);
  EXPECT_GT(lab.count("charred-wood", {0, 0, 160, 160}), 400) << lab.text();
}

TEST(Burning, APropGivesWayUnderItsLoad) {
  Lab lab(Size{80, 100});
  lab.fill("wood", {36, 40, 44, 100});
  lab.fill("iron", {25, 20, 55, 40});
  lab.fill("fire", {32, 44, 36, 90});
  EXPECT_TRUE(lab.runs_until(70 * a_second, [&] { return lab.bounds("iron").bottom > 80; }))
      << lab.text();
}

TEST(Burning, SmokeLeavesThroughTheSkyAndGathersUnderARoof) {
  Lab lab(Size{100, 30});
  lab.fill("wall", {49, 0, 51, 30});
  lab.fill("wall", {50, 0, 100, 2});
  lab.fill("smoke", {0, 10, 49, 20});
  lab.fill("smoke", {51, 10, 100, 20});
  lab.run(100);
  EXPECT_LT(lab.count("smoke", {0, 0, 50, 30}), 25);
  EXPECT_GT(lab.count("smoke", {50, 0, 100, 30}), 400);
}

// Returns how much sand has gone from under the old surface, and the most that was over it at once.
std::pair<int, int> crater_and_fountain(int side) {
  Lab lab(Size{500, 260});
  lab.fill("sand", {0, 160, 500, 260});
  lab.fill("tnt", {250 - side / 2, 176, 250 + side / 2, 176 + side}, 400);
  const int sand = lab.count("sand");
  lab.run(25);
  const int fountain = lab.count("sand", {0, 0, 500, 140});
  lab.run(300);
  EXPECT_EQ(lab.count("sand"), sand);
  return {lab.count("empty", {0, 160, 500, 260}) - side * side, fountain};
}

TEST(Craters, ABuriedChargeThrowsAFountainAndLeavesACraterThatGrowsWithIt) {
  const auto [small_crater, small_fountain] = crater_and_fountain(12);
  const auto [crater, fountain] = crater_and_fountain(26);
  EXPECT_GT(small_crater, 200);
  EXPECT_GT(small_fountain, 100);
  EXPECT_GT(crater, 2 * small_crater);
  EXPECT_GT(fountain, 1000);
}

TEST(Craters, ALongStripGoesOffAStretchAtATime) {
  Lab lab(Size{400, 60});
  lab.fill("tnt", {0, 56, 400, 60});
  lab.fill("fire", {0, 55, 2, 56});
  ASSERT_TRUE(lab.runs_until(20, [&] { return lab.count("tnt") < 1600; }));
  EXPECT_GT(lab.count("tnt"), 1400);
  EXPECT_TRUE(lab.uses_up("tnt", 60));
}

TEST(Starters, TheBombLevelsItsTownWithinThreeSeconds) {
  Lab lab(starter_snapshot(latest_rules(), *find_starter("bomb"), 1));
  constexpr Rect upper_storeys{200, 0, 830, 430};
  const auto standing = [&] {
    return lab.count("wood", upper_storeys) + lab.count("brick", upper_storeys);
  };
  const int before = standing();
  lab.run(3 * a_second);
  EXPECT_LT(standing(), before / 20);
}

TEST(Starters, TheDemolitionStandsForAMomentAndIsFallingWithinThreeSeconds) {
  Lab lab(starter_snapshot(latest_rules(), *find_starter("demolition"), 1));
  const int top = lab.bounds("brick").top;
  lab.run(a_second);
  EXPECT_LT(lab.bounds("brick").top, top + 12);
  lab.run(2 * a_second);
  EXPECT_GT(lab.bounds("brick").top, top + 60);
}

}  // namespace
}  // namespace sandlot
