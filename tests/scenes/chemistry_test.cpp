#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

TEST(Chemistry, AcidEatsWoodStoneAndIronButNotGlass) {
  for (const std::string_view name : {"wood", "stone", "iron", "glass"}) {
    Lab lab(Size{20, 50});
    lab.fill("acid", {0, 10, 20, 20});
    lab.fill(name, {0, 20, 20, 24});
    ASSERT_TRUE(lab.settles(10'000)) << name;
    const bool holds = name == "glass";
    EXPECT_TRUE(holds ? lab.count(name) == 80 : lab.count(name) < 40) << name;
    EXPECT_EQ(lab.count("acid", {0, 0, 20, 20}), holds ? 200 : 0) << name;
  }
}

TEST(Chemistry, SaltDissolvesAndComesBackWhenTheWaterBoilsOff) {
  Lab lab(Size{30, 80});
  lab.fill("void", {0, 0, 30, 1});
  lab.fill("iron", {0, 78, 30, 80});
  lab.fill("water", {0, 62, 30, 78});
  lab.fill("salt", {0, 60, 30, 61});
  ASSERT_TRUE(lab.uses_up("salt", 2000));
  EXPECT_EQ(lab.count("salt-water"), 30);
  lab.fill("heater", {0, 78, 30, 80});
  EXPECT_TRUE(lab.runs_until(20'000, [&] { return lab.count("salt") == 30; })) << lab.text();
}

TEST(Chemistry, DirtAndWaterMakeMud) {
  Lab lab(Size{30, 40});
  lab.fill("water", {0, 30, 30, 40});
  lab.fill("dirt", {10, 10, 20, 16});
  ASSERT_TRUE(lab.settles());
  EXPECT_GT(lab.count("mud"), 40);
  EXPECT_EQ(lab.count("mud") + lab.count("water"), 300);
}

TEST(Chemistry, CementSetsInWater) {
  Lab lab(Size{30, 40});
  lab.fill("water", {0, 30, 30, 40});
  lab.fill("cement", {10, 10, 20, 16});
  ASSERT_TRUE(lab.settles());
  EXPECT_GT(lab.count("concrete"), 30);
}

TEST(Density, OilFloatsAndMercurySinks) {
  Lab lab(Size{40, 40});
  lab.fill("mercury", {0, 10, 40, 20});
  lab.fill("water", {0, 20, 40, 30});
  lab.fill("oil", {0, 30, 40, 40});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("oil", {0, 10, 40, 20}), 400) << lab.text();
  EXPECT_EQ(lab.count("mercury", {0, 30, 40, 40}), 400) << lab.text();
}

TEST(Density, HoneyLevelsMoreSlowlyThanWater) {
  const auto ticks_to_spread = [](std::string_view name) {
    Lab lab(Size{120, 40});
    lab.fill(name, {0, 10, 20, 40});
    EXPECT_TRUE(lab.runs_until(10'000, [&] { return lab.bounds(name).top >= 34; })) << name;
    return lab.world().tick();
  };
  EXPECT_GT(ticks_to_spread("honey"), 4 * ticks_to_spread("water"));
}

TEST(Density, PowdersDifferInHowSteeplyTheyPile) {
  const auto height_of_pile = [](std::string_view name) {
    Lab lab(Size{201, 100});
    while (lab.count(name) < 1200) lab.pour(name, {100, 40}, 1, 1);
    EXPECT_TRUE(lab.settles());
    return lab.bounds(name).height();
  };
  EXPECT_GT(height_of_pile("dirt"), height_of_pile("sand") + 2);
  EXPECT_GT(height_of_pile("sand"), height_of_pile("salt") + 2);
}

TEST(Gas, HydrogenRisesAndOxygenSinks) {
  Lab lab(Size{40, 80});
  lab.fill("oxygen", {10, 20, 30, 30});
  lab.fill("hydrogen", {10, 50, 30, 60});
  ASSERT_TRUE(lab.settles(20'000));
  EXPECT_EQ(lab.count("hydrogen", {0, 0, 40, 12}), 200) << lab.text();
  EXPECT_EQ(lab.count("oxygen", {0, 68, 40, 80}), 200) << lab.text();
}

TEST(Gas, SpreadsToFillAVessel) {
  Lab lab(Size{60, 30});
  lab.fill("methane", {0, 10, 20, 30});
  lab.run(400);
  for (int x = 0; x < 60; x += 15) EXPECT_GT(lab.count("methane", {x, 0, x + 15, 30}), 40) << x;
}

TEST(Gas, BubblesUpThroughWater) {
  Lab lab(Size{20, 60});
  lab.fill("water", {0, 20, 20, 60});
  lab.fill("methane", {8, 55, 12, 59});
  lab.run(10);
  EXPECT_EQ(lab.count("methane", {0, 30, 20, 60}), 16);
  lab.run(200);
  EXPECT_EQ(lab.count("methane", {0, 0, 20, 22}), 16);
}

TEST(Gas, DoesNotPassSolidCorners) {
  Lab lab(R"(h = hydrogen
             W = wood
             ....W....
             ...WhW...
             ..WhhhW..
             .Whh.hhW.
             ..W...W..
             ...W.W...
             ....W....)");
  for (int tick = 0; tick < 500; ++tick) {
    lab.run(1);
    for (int y = 0; y < 7; ++y) {
      const int inside = 2 - std::abs(y - 3);
      ASSERT_EQ(lab.count("hydrogen", {0, y, 4 - inside, y + 1}), 0) << lab.text();
      ASSERT_EQ(lab.count("hydrogen", {5 + inside, y, 9, y + 1}), 0) << lab.text();
    }
  }
}

}  // namespace
}  // namespace sandlot
