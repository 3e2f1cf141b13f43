// Liquid that is pushed, and its pressure through valves, sieves and filters.
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

TEST(Displacement, APistonRaisesTheLevelButCannotSqueezeAFullVessel) {
  for (const bool sealed : {false, true}) {
    Lab lab(Size{60, 80});
    lab.fill("water", {0, 40, 60, 80});
    lab.fill("piston-right", {0, 60, 2, 70});
    if (sealed) lab.fill("wall", {0, 39, 60, 40});
    const int water = lab.count("water");
    ASSERT_TRUE(lab.settles());
    EXPECT_EQ(lab.count("water"), water);
    EXPECT_EQ(lab.count("piston-rod"), sealed ? 0 : 480);
    EXPECT_EQ(lab.bounds("water").top, sealed ? 40 : 32);
  }
}

TEST(Displacement, AClonerPushesItsLiquidUpAPipeAsFarAsItsHead) {
  Lab lab(Size{30, 100});
  lab.fill("wall", {0, 0, 30, 100});
  lab.fill("empty", {12, 0, 16, 97});
  lab.fill("water", {12, 97, 16, 99});
  lab.fill("cloner", {12, 99, 16, 100});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("water"), 4 * 48);
}

TEST(Displacement, AClonerThatHangsInATankFillsItNoHigherThanItself) {
  Lab lab(Size{100, 100});
  lab.fill("water", {0, 70, 100, 100});
  lab.fill("cloner", {30, 60, 70, 62});
  lab.fill("water", {30, 59, 70, 60});
  ASSERT_TRUE(lab.settles());
  EXPECT_NEAR(lab.top("water", 10), 59, 1);
  lab.fill("water", {0, 50, 100, 59});
  ASSERT_TRUE(lab.settles());
  EXPECT_NEAR(lab.top("water", 10), 50, 1) << "even once a wave has covered it";
}

TEST(Displacement, TanksComeLevelThroughWhateverLetsTheirLiquidBy) {
  for (const std::string_view name : {"valve", "sieve", "filter"}) {
    for (const int thickness : {1, 9}) {
      Lab lab(Size{40 + thickness, 40});
      lab.fill("water", {0, 6, 20, 40});
      lab.fill("wall", {20, 0, 20 + thickness, 34});
      lab.fill(name, {20, 34, 20 + thickness, 40});
      ASSERT_TRUE(lab.settles());
      EXPECT_NEAR(lab.count("water", {0, 0, 20, 40}), 340, 20) << name << lab.text();
    }
  }
}

TEST(Displacement, AValveThatIsShutPassesNoPressure) {
  Lab lab(Size{41, 42});
  lab.fill("wall", {0, 40, 41, 42});
  lab.fill("wall", {20, 0, 21, 34});
  lab.fill("valve", {20, 34, 21, 41});
  lab.fill("wire", {20, 41, 30, 42});
  lab.run(5);
  lab.fill("water", {0, 6, 20, 40});
  lab.fill("water", {21, 30, 41, 40});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("water", {0, 0, 20, 40}), 680);
  lab.fill("battery", {30, 41, 32, 42});
  EXPECT_TRUE(lab.runs_until(600, [&] { return lab.count("water", {0, 0, 20, 40}) <= 450; }));
}

}  // namespace
}  // namespace sandlot
