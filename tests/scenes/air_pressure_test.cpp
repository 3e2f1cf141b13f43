// Air under pressure: vessels, blasts, and what they do to liquids.
#include "common/scene/snapshot.hpp"
#include "tests/support/air_scenes.hpp"

namespace sandlot {
namespace {

constexpr Rect vessel{30, 30, 90, 90};

bool bursts(Lab lab, std::string_view material, int ticks) {
  const int whole = lab.count(material);
  return lab.runs_until(ticks, [&] { return lab.count(material) < whole; });
}

Lab pumped(std::string_view material, int thickness, std::string_view machine = "pump") {
  Lab lab(Size{120, 120});
  add_vessel(lab, material, vessel, thickness);
  lab.fill(machine, {56, 56, 64, 64});
  return lab;
}

TEST(AirPressure, ASealedBoilerBurstsAndAnOpenOneHolds) {
  EXPECT_TRUE(bursts(boiler_of("glass", 2), "glass", 200));
  for (const int thickness : {1, 2}) {
    Lab open = boiler_of("glass", thickness);
    open.fill("empty", {50, 88, 110, 90});
    EXPECT_FALSE(bursts(std::move(open), "glass", 1000)) << thickness;
  }
}

TEST(AirPressure, AVesselHoldsByItsStrengthAndItsThickness) {
  EXPECT_TRUE(bursts(pumped("glass", 3), "glass", 1500));
  EXPECT_TRUE(bursts(pumped("stone", 1), "stone", 1500));
  EXPECT_FALSE(bursts(pumped("stone", 3), "stone", 1500));
  EXPECT_FALSE(bursts(pumped("glass", 7), "glass", 1500));
  EXPECT_TRUE(bursts(pumped("glass", 2, "vacuum"), "glass", 1500));
}

TEST(AirPressure, AWallOneCellThickHoldsItAllWhereverItLiesAndThenCostsNothing) {
  for (int shift = 0; shift < block_side; ++shift) {
    Lab lab(Size{120, 120});
    add_vessel(lab, "wall", {30 + shift, 30 + shift, 90 + shift, 90 + shift}, 1);
    lab.fill("pump", {56, 56, 64, 64});
    ASSERT_TRUE(lab.settles(3600)) << shift;
    EXPECT_GT(pressure_at(lab, {45, 45}), 3 * atmosphere);
    EXPECT_EQ(pressure_at(lab, {20, 60}), 0);

    lab.simulation().apply(the_room, Pause{false});  // any command lets held air go on
    lab.fill("empty", {56, 56, 64, 64});
    lab.run(1);
    ASSERT_TRUE(lab.settles(2900)) << shift;
    EXPECT_FALSE(lab.air().is_held());
    EXPECT_GT(pressure_at(lab, {45, 45}), 2 * atmosphere);
    lab.fill("empty", {50, 28, 70, 36});
    lab.run(1);
    ASSERT_TRUE(lab.settles(3600));
    EXPECT_EQ(lab.air().checksum(), 0);
  }
}

TEST(AirPressure, BurningAndHeatingRaiseItAndCoolingLowersIt) {
  const auto pressure_with = [](std::string_view first, std::string_view second) {
    Lab lab(Size{120, 120});
    add_vessel(lab, "wall", vessel, 2);
    lab.fill(first, {32, 32, 88, 44});
    lab.fill(second, {32, 84, 88, 88});
    if (first == "methane") lab.fill("fire", {58, 40, 62, 46});
    lab.run(300);
    return pressure_at(lab, {60, 64});
  };
  EXPECT_GT(pressure_with("methane", "empty"), atmosphere / 2);
  EXPECT_GT(pressure_with("empty", "heater"), 20);
  EXPECT_LT(pressure_with("cooler", "empty"), -10);
}

TEST(AirPressure, PushesLiquidUpAPipeAndOut) {
  for (const bool by_steam : {false, true}) {
    Lab lab = tank_with_riser(by_steam ? "wall" : "pump");
    if (by_steam) lab.fill("heater", {32, 196, 80, 198});
    EXPECT_TRUE(lab.runs_until(1200, [&] { return lab.bounds("water").top < 100; })) << by_steam;
    EXPECT_TRUE(lab.runs_until(1200, [&] {
      return lab.count("water", {0, 140, 30, 200}) > 100;
    })) << by_steam;
  }
  Lab unpressed = tank_with_riser("wall");
  ASSERT_TRUE(unpressed.settles());
  EXPECT_EQ(unpressed.bounds("water").top, 160);
}

TEST(AirPressure, DrivesAWaterRocketsJetFasterThanItWouldDrain) {
  const auto left_in_bottle = [](std::string_view in_the_lid) {
    Lab lab(Size{100, 240});
    add_vessel(lab, "wall", {30, 10, 70, 90}, 2);
    lab.fill("wall", {46, 88, 54, 100});
    lab.fill(in_the_lid, {32, 12, 68, 14});
    lab.fill("water", {32, 60, 68, 88});
    lab.fill("water", {49, 88, 51, 98});
    lab.run(200);
    lab.fill("water", {49, 98, 51, 100});
    lab.run(60);
    return lab.count("water", {0, 0, 100, 100});
  };
  EXPECT_LT(left_in_bottle("pump") + 200, left_in_bottle("wall"));
}

TEST(AirPressure, DrivesSteamThroughAStillWhoseCondenserMatters) {
  constexpr Rect receiver{130, 22, 168, 120};
  Lab cooled = still_with("cooler");
  Lab uncooled = still_with("glass");
  for (Lab* lab : {&cooled, &uncooled}) lab->run(700);
  EXPECT_GT(cooled.count("water", receiver), 3 * uncooled.count("water", receiver));
  EXPECT_LT(pressure_at(cooled, {150, 60}) * 2, pressure_at(uncooled, {150, 60}));
  cooled.run(3300);
  EXPECT_GT(cooled.count("water", receiver) * 2, cooled.count("water"));
  EXPECT_EQ(cooled.count("salt-water", receiver), 0);
}

TEST(Blasts, GrowWithTheChargeAndBreakGlassBeforeStone) {
  Lab small = house_with({8, 8});
  Lab large = house_with({20, 14});
  const int glass = small.count("glass");
  const int stone = small.count("stone");
  for (Lab* lab : {&small, &large}) lab->run(80);
  EXPECT_LT(small.count("glass"), glass);
  EXPECT_EQ(small.count("stone"), stone);
  EXPECT_LT(large.count("glass"), glass / 4);
  EXPECT_LT(large.count("stone"), stone * 3 / 4);
  EXPECT_LT(large.count("wood", {100, 86, 140, 90}), 60);
  EXPECT_GT(large.count("smoke"), 200);
}

TEST(Blasts, TheWaveTurnsACornerAndBouncesBackButPassesNoWall) {
  Lab lab(Size{300, 200});
  lab.fill("wall", {0, 0, 300, 200});
  lab.fill("empty", {10, 170, 200, 190});
  lab.fill("empty", {180, 60, 200, 190});
  lab.fill("empty", {10, 10, 179, 169});
  lab.fill("glass", {20, 150, 170, 151});
  lab.fill("tnt", {10, 180, 20, 190}, 400);
  const auto wave_at = [&](Point p) {
    return lab.runs_until(300, [&] { return pressure_at(lab, p) > 600; });
  };
  ASSERT_TRUE(wave_at({190, 100}));
  EXPECT_GT(lab.world().tick(), 60);
  EXPECT_LT(lab.air().velocity({190, 100}).y, 0);
  EXPECT_TRUE(lab.runs_until(300, [&] { return lab.air().velocity({190, 100}).y > 300; }));
  EXPECT_EQ(pressure_at(lab, {100, 160}), 0);
  EXPECT_EQ(lab.count("glass"), 150);
}

TEST(Blasts, TheWaveThrowsGrainsAndLiquidBeyondTheFireball) {
  for (const char* name : {"sand", "water"}) {
    Lab lab(Size{400, 160});
    lab.fill("wall", {130, 150, 132, 160});
    lab.fill("wall", {170, 150, 172, 160});
    lab.fill(name, {132, 150, 170, 160});
    lab.fill("tnt", {30, 130, 60, 160}, 400);
    lab.run(150);
    EXPECT_GT(lab.count(name, {172, 0, 400, 160}), 10) << name;
  }
}

TEST(Blasts, AWorldFullOfTntGoesOffAFewAtATimeAndToTheEnd) {
  Lab lab(Size{512, 256});
  lab.fill("tnt", {0, 0, 512, 256}, 400);
  lab.run(1);
  EXPECT_GT(lab.count("tnt"), 512 * 256 - 13'000);
  EXPECT_TRUE(lab.uses_up("tnt", 600));
}

TEST(Blasts, TheAirIsExactlyAtRestWithinAMinute) {
  Lab lab(Size{512, 288});
  lab.fill("tnt", {240, 270, 270, 288}, 400);
  ASSERT_TRUE(lab.settles(60 * ticks_per_second));
  EXPECT_EQ(lab.air().checksum(), 0);
}

TEST(Blasts, AWorldSavedInMidBlastGoesOnTheSame) {
  Lab lab = house_with({20, 14});
  // Collisions are worked out outside the step, and a replay has them from its journal.
  set_climate(lab, {.wind = 3, .gravity = 1, .solids_fall = false});
  lab.run(16);
  Simulation opened = simulation_of(std::get<Snapshot>(
      decode_snapshot(encode_snapshot(lab.world(), lab.simulation().save_parts()))));
  for (int tick = 0; tick < 200; ++tick) {
    lab.run(1);
    opened.advance();
    ASSERT_EQ(opened.checksum(), lab.simulation().checksum()) << tick;
  }
}

TEST(AirPressure, DamagedAirIsRefused) {
  Lab lab = house_with({8, 8});
  lab.run(10);
  const Bytes saved = lab.simulation().save_parts();
  EXPECT_NE(Lab(Size{64, 64}).simulation().load_parts(saved), "");
  EXPECT_NE(lab.simulation().load_parts(ByteView(saved).first(saved.size() - 1)), "");
}

}  // namespace
}  // namespace sandlot
