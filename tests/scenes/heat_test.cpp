#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

TEST(Heat, EverythingComesBackToExactlyRoomTemperature) {
  Lab lab(Size{70, 40});
  lab.fill("iron", {5, 20, 25, 40}, 1200);
  lab.fill("stone", {40, 25, 68, 40}, -200);
  lab.run(60);
  EXPECT_GT(lab.celsius(15, 30), 800);
  ASSERT_TRUE(lab.settles(40'000));
  for (Point p; p.y < 40; ++p.y) {
    for (p.x = 0; p.x < 70; ++p.x) ASSERT_EQ(lab.world().cell(p).heat, 0) << p.x << ", " << p.y;
  }
}

TEST(Heat, IronConductsBetterThanStoneAndStoneThanWood) {
  const auto warmth_along = [](std::string_view name) {
    Lab lab(Size{40, 6});
    lab.fill(name, {0, 0, 40, 6});
    lab.fill("concrete", {0, 0, 10, 6}, 300);
    lab.run(400);
    return lab.celsius(14, 3);
  };
  EXPECT_GT(warmth_along("iron"), warmth_along("wood") + 10);
  EXPECT_GT(warmth_along("stone"), warmth_along("wood") + 10);
}

TEST(Heat, ABarBetweenAHeaterAndACoolerFindsASteadyStateAndSleeps) {
  Lab lab(Size{40, 20});
  lab.fill("iron", {0, 8, 40, 12});
  lab.fill("heater", {0, 8, 4, 12});
  lab.fill("cooler", {36, 8, 40, 12});
  ASSERT_TRUE(lab.settles(20'000));
  EXPECT_GT(lab.celsius(6, 10), 400);
  EXPECT_GT(lab.celsius(15, 10), lab.celsius(25, 10));
  EXPECT_LT(lab.celsius(35, 10), -80);
}

TEST(Heat, LavaAndWaterMakeStoneAndSteam) {
  Lab lab(Size{60, 80});
  lab.fill("lava", {0, 70, 60, 80});
  lab.fill("water", {10, 50, 50, 60});
  lab.run(90);
  EXPECT_GT(lab.count("stone"), 40);
  EXPECT_GT(lab.count("steam"), 40);
}

TEST(Heat, SteamBecomesCloudThenRain) {
  Lab lab(Size{80, 200});
  lab.fill("steam", {30, 180, 50, 200});
  ASSERT_TRUE(lab.runs_until(3000, [&] { return lab.count("cloud") > 100; }));
  EXPECT_LT(lab.bounds("cloud").top, 150);
  ASSERT_TRUE(lab.settles(20'000));
  EXPECT_EQ(lab.count("water", {0, 190, 80, 200}), 400);
}

TEST(Heat, IceMeltsInTheRoomAndFasterBesideAHeater) {
  const auto ticks_to_melt = [](std::string_view floor) {
    Lab lab(Size{40, 30});
    lab.fill(floor, {0, 28, 40, 30});
    lab.fill("ice", {16, 22, 24, 28});
    EXPECT_TRUE(lab.runs_until(30'000, [&] { return lab.count("ice") <= 36; })) << floor;
    const Tick quarter_gone = lab.world().tick();
    EXPECT_TRUE(lab.uses_up("ice", 30'000)) << floor;
    EXPECT_EQ(lab.count("water") + lab.count("steam") + lab.count("cloud"), 48) << floor;
    return quarter_gone;
  };
  EXPECT_GT(ticks_to_melt("wall"), 2 * ticks_to_melt("heater"));
}

TEST(Heat, LiquidNitrogenFreezesAPond) {
  Lab lab(Size{60, 60});
  lab.fill("water", {0, 50, 60, 60});
  lab.fill("liquid-nitrogen", {0, 36, 60, 48});
  EXPECT_TRUE(lab.runs_until(1000, [&] { return lab.count("ice") > 180; })) << lab.text();
  EXPECT_TRUE(lab.uses_up("liquid-nitrogen", 20'000));
}

TEST(Heat, VeryHotSandBecomesGlass) {
  for (const int celsius : {800, 1800}) {
    Lab lab(Size{20, 20});
    lab.fill("sand", {0, 10, 20, 20}, celsius);
    lab.run(300);
    EXPECT_EQ(lab.count("glass"), celsius == 800 ? 0 : 200);
  }
}

TEST(Heat, WaxMeltsRunsAndSetsAgain) {
  Lab lab(Size{60, 40});
  lab.fill("wax", {25, 10, 35, 20}, 200);
  ASSERT_TRUE(lab.settles(20'000));
  EXPECT_EQ(lab.count("wax"), 100);
  EXPECT_GT(lab.count("wax", {0, 30, 60, 40}), 50);
}

}  // namespace
}  // namespace sandlot
