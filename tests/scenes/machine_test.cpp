#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

bool lit(Lab& lab, int x, int y) { return lab.world().cell(Point{x, y}).state.life != 0; }

bool lights(Lab& lab, int x, int y) {
  return lab.runs_until(200, [&] { return lit(lab, x, y); });
}

TEST(Electricity, ABatteryLightsAnLedThroughWireOrSaltWater) {
  for (const std::string_view link : {"wire", "iron", "salt-water", "mercury", "water", "wood"}) {
    Lab lab(Size{40, 4});
    lab.fill(link, {0, 1, 40, 4});
    lab.fill("battery", {0, 0, 2, 4});
    lab.fill("led", {38, 0, 40, 4});
    EXPECT_EQ(lights(lab, 39, 0), link != "water" && link != "wood") << link;
  }
}

TEST(Electricity, AnLedStaysLitUntilItsWireIsCutAndThenTheWorldSleeps) {
  Lab lab("B = battery\n_ = wire\nl = led\nB__________l");
  ASSERT_TRUE(lights(lab, 11, 0));
  EXPECT_FALSE(lab.runs_until(200, [&] { return !lit(lab, 11, 0); }));
  lab.fill("empty", {1, 0, 2, 1});
  EXPECT_TRUE(lab.settles(100));
  EXPECT_FALSE(lit(lab, 11, 0));
}

TEST(Electricity, ASwitchConductsWhileSandLiesOnIt) {
  Lab lab(R"(B = battery
             _ = wire
             | = switch
             l = led
             ...........
             B___|||___l)");
  EXPECT_FALSE(lights(lab, 10, 1));
  lab.fill("sand", {5, 0, 6, 1});
  EXPECT_TRUE(lights(lab, 10, 1));
  lab.fill("empty", {5, 0, 6, 1});
  lab.run(60);
  EXPECT_FALSE(lights(lab, 10, 1));
}

TEST(Electricity, AnInverterFedByItsOwnOutputIsAClock) {
  Lab lab(Size{60, 12});
  lab.fill("inverter", {1, 1, 2, 2});
  lab.fill("wire", {2, 1, 50, 2});
  lab.fill("led", {50, 1, 51, 2});
  lab.fill("wire", {40, 2, 41, 8});
  lab.fill("iron", {0, 8, 41, 9});
  lab.fill("iron", {0, 2, 1, 8});
  std::vector<Tick> lit_at;
  for (int flash = 0; flash < 5; ++flash) {
    ASSERT_TRUE(lab.runs_until(400, [&] { return lit(lab, 50, 1); }));
    lit_at.push_back(lab.world().tick());
    ASSERT_TRUE(lab.runs_until(400, [&] { return !lit(lab, 50, 1); }));
  }
  EXPECT_EQ(lit_at[2] - lit_at[1], lit_at[3] - lit_at[2]);
  EXPECT_EQ(lit_at[3] - lit_at[2], lit_at[4] - lit_at[3]);
}

TEST(Electricity, TheSegmentsOfADisplayLightSeparately) {
  Lab lab(R"(B = battery
             _ = wire
             l = led
             B___llll___llll
             ...............
             B_.._llll......)");
  EXPECT_TRUE(lights(lab, 7, 0));
  EXPECT_FALSE(lights(lab, 11, 0));
  EXPECT_FALSE(lights(lab, 5, 2));
}

TEST(Electricity, ASparkSetsOffTnt) {
  Lab lab("B = battery\n_ = wire\nT = tnt\nB______________________________T");
  EXPECT_TRUE(lab.uses_up("tnt", 100));
}

TEST(Plumbing, AClonerOverAVoidIsAnEndlessWaterfall) {
  Lab lab(Size{60, 100});
  lab.fill("cloner", {28, 10, 32, 12});
  lab.fill("water", {29, 9, 31, 10});
  lab.fill("void", {0, 99, 60, 100});
  for (int round = 0; round < 5; ++round) {
    lab.run(400);
    EXPECT_GT(lab.count("water", {0, 40, 60, 90}), 10);
    EXPECT_LT(lab.count("water"), 400);
  }
}

}  // namespace
}  // namespace sandlot
