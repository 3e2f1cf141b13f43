// Trapped air, siphons, convection and melts, under rules with momentum.
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

// A lake with a cup upside down in it, whose top is at row `top`.
Lab lake_with_cup(std::string_view held, int top) {
  Lab lab(Size{120, 90});
  lab.fill("water", {0, 30, 120, 90});
  lab.fill("wall", {40, top, 80, 70});
  lab.fill("water", {41, 60, 79, 70});
  lab.fill(held, {41, top + 1, 79, 60});
  return lab;
}

TEST(TrappedAir, StaysUnderACupThroughWavesUntilTheCupIsHoled) {
  for (const std::string_view held : {"methane", "empty"}) {
    for (const int top : {45, 20}) {
      Lab lab = lake_with_cup(held, top);
      const Rect inside{41, top + 1, 79, 70};
      const int cells = lab.count(held, inside);
      lab.run(100);
      EXPECT_EQ(lab.count(held, inside), cells) << held << " at " << top;
      lab.fill("water", {0, 15, 20, 30});
      lab.run(600);
      EXPECT_NEAR(lab.count(held, inside), cells, cells / 10.0) << held << " at " << top;

      lab.fill("empty", {58, top, 62, top + 1});
      lab.run(2000);
      // A film of gas may stay under the flat of the lid.
      EXPECT_EQ(lab.count("water", {41, 50, 79, 70}), 38 * 20) << held << " at " << top;
    }
  }
}

TEST(TrappedAir, DoesNotHoldUpSandAndWaterThatFallTogether) {
  Lab lab(Size{200, 200});
  lab.fill("water", {0, 10, 200, 60});
  lab.fill("sand", {0, 60, 200, 68});
  lab.run(30);
  // All 58 rows of them have come down.
  EXPECT_EQ(lab.count("empty", {0, 70, 200, 200}), 200 * (130 - 58));
}

TEST(Setting, WhatWouldSetInMidAirLandsFirst) {
  for (const auto& [poured, other, solid] : {std::tuple("lava", "water", "stone"),
                                             {"cement", "water", "concrete"},
                                             {"water", "liquid-nitrogen", "ice"},
                                             {"molten-tin", "liquid-nitrogen", "tin"}}) {
    Lab lab(Size{200, 200});
    for (int x = 90; x < 110; ++x) lab.fill(x % 2 == 0 ? poured : other, {x, 10, x + 1, 30});
    lab.run(600);
    EXPECT_EQ(lab.count(solid, {0, 0, 200, 150}), 0) << poured;
    EXPECT_GT(lab.count(solid), 0) << poured;
  }
}

TEST(Siphon, DrainsATankDownToItsInletAndThenStops) {
  for (const int bore : {1, 2, 6}) {
    Lab lab(Size{120, 140});
    lab.fill("water", {0, 20, 60, 60});
    lab.fill("wall", {0, 60, 61, 61});
    lab.fill("wall", {60, 18, 61, 60});
    lab.fill("wall", {39, 4, 41 + bore, 50});
    lab.fill("wall", {39, 4, 72 + bore, 6 + bore});
    lab.fill("wall", {70, 4, 72 + bore, 90});
    lab.fill("water", {40, 5, 40 + bore, 50});
    lab.fill("water", {40, 5, 71 + bore, 5 + bore});
    lab.fill("water", {71, 5, 71 + bore, 90});
    ASSERT_TRUE(lab.settles(4000)) << bore;
    EXPECT_NEAR(lab.top("water", 10), 50, 6) << bore;
    EXPECT_EQ(lab.count("water", {39, 0, 120, 40}), 0) << bore;
  }
}

TEST(Convection, AWarmLayerRisesThroughAColdOne) {
  Lab lab(Size{40, 44});
  lab.fill("water", {0, 4, 40, 34}, 5);
  lab.fill("water", {0, 34, 40, 44}, 90);
  lab.run(300);
  EXPECT_GT(lab.celsius(20, 6), lab.celsius(20, 42));
}

TEST(Convection, AKettleIsHotAllThroughBeforeItBoilsHard) {
  Lab lab(Size{40, 60});
  lab.fill("water", {0, 20, 40, 58});
  lab.fill("heater", {0, 58, 40, 60});
  ASSERT_TRUE(lab.runs_until(6000, [&] { return lab.count("water") < 40 * 38 * 9 / 10; }));
  EXPECT_GT(lab.celsius(20, 36), 80);
}

TEST(Electricity, AChargeInAMovingConductorDiesAway) {
  for (uint32_t seed = 0; seed < 12; ++seed) {
    Lab lab(Size{60, 40}, seed);
    lab.fill("mercury", {20, 20, 40, 40});
    lab.fill("lightning", {30, 2, 31, 3});
    EXPECT_TRUE(lab.settles(3000)) << seed;
  }
}

TEST(Lava, BreaksItsOwnCrustAgainAndAgainUnderTheSea) {
  Lab lab(Size{160, 120});
  lab.fill("water", {20, 60, 160, 110});
  lab.fill("wall", {0, 110, 160, 120});
  lab.fill("wall", {0, 0, 20, 120});
  lab.fill("cloner", {2, 1, 18, 2});
  lab.fill("lava", {2, 2, 18, 118});
  lab.fill("lava", {2, 113, 93, 118});
  lab.fill("lava", {87, 110, 93, 118});
  const auto built = [&] {
    const Rect sea{20, 0, 160, 110};
    return lab.count("stone", sea) + lab.count("gravel", sea) + lab.count("lava", sea);
  };
  for (int round = 0; round < 4; ++round) {
    const int before = built();
    lab.run(200);
    EXPECT_GT(built(), before + 100) << round;
  }
  EXPECT_GT(lab.count("steam") + lab.count("cloud"), 50);
}

TEST(Lava, APoolSetsWithinTwoMinutes) {
  Lab lab(Size{60, 50});
  lab.fill("lava", {0, 10, 60, 50});
  lab.run(20 * ticks_per_second);
  EXPECT_GT(lab.count("lava"), 2000);
  EXPECT_TRUE(lab.uses_up("lava", 100 * ticks_per_second));
}

}  // namespace
}  // namespace sandlot
