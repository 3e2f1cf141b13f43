#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

TEST(Fire, WoodBurnsToSmokeAshAndALittleChar) {
  Lab lab(Size{60, 80});
  lab.fill("wood", {20, 60, 40, 80});
  lab.fill("fire", {20, 58, 40, 60});
  EXPECT_TRUE(lab.makes("smoke", 300));
  EXPECT_TRUE(lab.uses_up("wood", 9000));
  ASSERT_TRUE(lab.settles(10'000));
  EXPECT_GT(lab.count("ash"), 10);
  const int charred = lab.count("charred-wood") + lab.count("coal");
  EXPECT_LT(charred, 100);
  EXPECT_EQ(charred + lab.count("ash") + lab.count("empty"), 60 * 80) << lab.text();
}

TEST(Fire, DiesWithoutFuel) {
  Lab lab(Size{40, 60});
  lab.fill("stone", {0, 50, 40, 60});
  lab.fill("fire", {10, 40, 30, 50});
  EXPECT_TRUE(lab.uses_up("fire", 120));
  EXPECT_EQ(lab.count("stone"), 400);
}

TEST(Fire, SpreadsAtTheFuelsOwnPace) {
  const auto ticks_to_burn = [](std::string_view fuel) {
    Lab lab(Size{80, 30});
    lab.fill(fuel, {4, 26, 80, 30});
    lab.fill("hot-coal", {0, 26, 4, 30});
    EXPECT_TRUE(lab.uses_up(fuel, 30'000)) << fuel;
    return lab.world().tick();
  };
  EXPECT_LT(ticks_to_burn("fuse") * 2, ticks_to_burn("wood"));
  EXPECT_LT(ticks_to_burn("wood") * 2, ticks_to_burn("coal"));
}

TEST(Fire, IsPutOutByWater) {
  Lab lab(Size{60, 80});
  lab.fill("wood", {0, 50, 60, 80});
  lab.fill("fire", {0, 48, 60, 50});
  ASSERT_TRUE(lab.runs_until(300, [&] { return lab.count("ember") > 40; }));
  lab.fill("water", {0, 20, 60, 44});
  EXPECT_TRUE(lab.uses_up("ember", 400));
  ASSERT_TRUE(lab.settles(10'000));
  EXPECT_GT(lab.count("wood"), 60 * 20);
}

TEST(Fire, OilBurnsOnTopOfWater) {
  Lab lab(Size{80, 80});
  lab.fill("water", {0, 60, 80, 80});
  lab.fill("oil", {0, 55, 80, 60});
  lab.fill("fire", {38, 53, 42, 55});
  ASSERT_TRUE(lab.runs_until(300, [&] { return lab.count("fire") > 50; }));
  EXPECT_EQ(lab.count("water", {0, 62, 80, 80}), 80 * 18);
  EXPECT_TRUE(lab.uses_up("oil", 2000));
  EXPECT_GT(lab.count("water"), 80 * 18);
}

TEST(Fire, HydrogenAndOxygenBurnToSteam) {
  Lab lab(Size{40, 40});
  lab.fill("hydrogen", {0, 0, 40, 25});
  lab.fill("oxygen", {0, 25, 40, 40});
  lab.fill("fire", {19, 24, 21, 26});
  EXPECT_TRUE(lab.uses_up("hydrogen", 200));
  lab.run(60);
  EXPECT_GT(lab.count("steam"), 900);
  EXPECT_LT(lab.count("oxygen"), 100);
}

TEST(Fire, ThermiteCutsIronWhichGlowsFirst) {
  Lab lab(Size{80, 80});
  lab.fill("iron", {0, 40, 80, 46});
  lab.fill("thermite", {32, 28, 48, 40});
  lab.pour("fire", {40, 28}, 4, 30);
  const auto red_hot = [&] { return lab.at(40, 43) == "iron" && lab.celsius(40, 43) > 600; };
  EXPECT_TRUE(lab.runs_until(1000, red_hot));
  EXPECT_TRUE(lab.runs_until(2000, [&] {
    return lab.count("iron", {38, 40, 42, 46}) == 0;
  })) << lab.text();
}

TEST(Fire, LightningFusesSandAndLightsWood) {
  for (const auto& [ground, result] : {std::pair{"sand", "glass"}, {"wood", "ember"}}) {
    Lab lab(Size{80, 120});
    lab.fill(ground, {0, 100, 80, 120});
    lab.pour("lightning", {40, 2}, 0, 1);
    EXPECT_TRUE(lab.makes(result, 30)) << ground;
    EXPECT_TRUE(lab.uses_up("lightning", 30));
  }
}

TEST(Fire, AFireworkClimbsAndBursts) {
  Lab lab(Size{200, 400});
  lab.fill("firework", {100, 399, 101, 400});
  lab.fill("hot-coal", {99, 399, 100, 400});
  ASSERT_TRUE(lab.makes("spark", 600));
  lab.run(10);
  EXPECT_LT(lab.bounds("spark").bottom, 300);
  EXPECT_GT(lab.bounds("spark").width(), 30);
}

TEST(Blast, AFuseSetsOffTnt) {
  Lab lab(Size{160, 60});
  lab.fill("fuse", {2, 40, 120, 41});
  lab.fill("tnt", {120, 36, 130, 46});
  lab.fill("fire", {0, 39, 3, 42});
  lab.run(150);
  EXPECT_EQ(lab.count("tnt"), 100);
  EXPECT_LT(lab.count("fuse"), 110);
  ASSERT_TRUE(lab.uses_up("tnt", 1500));
  EXPECT_GT(lab.count("fire"), 200);
}

TEST(Blast, BreaksWeakThingsAndSparesStrongOnes) {
  const auto left_of = [](std::string_view name) {
    Lab lab(Size{80, 80});
    lab.fill(name, {46, 30, 52, 50});
    lab.fill("tnt", {36, 36, 44, 44}, 400);
    lab.run(5);
    return lab.count(name);
  };
  for (const auto* weak : {"glass", "wood", "ice"}) EXPECT_LT(left_of(weak), 20) << weak;
  for (const auto* strong : {"iron", "concrete", "wall"}) EXPECT_EQ(left_of(strong), 120) << strong;
}

TEST(Blast, ThrowsDebrisInArcs) {
  Lab lab(Size{400, 200});
  lab.fill("gravel", {180, 188, 220, 200});
  lab.fill("tnt", {196, 194, 204, 200}, 400);
  const int gravel = lab.count("gravel");
  lab.run(14);
  EXPECT_LT(lab.bounds("gravel").top, 165);
  lab.run(300);
  EXPECT_GT(lab.bounds("gravel").width(), 160);
  EXPECT_EQ(lab.count("gravel", {0, 185, 400, 200}), gravel);
}

TEST(Blast, SodiumExplodesInWater) {
  Lab lab(Size{100, 100});
  lab.fill("water", {0, 80, 100, 100});
  lab.fill("sodium", {46, 70, 54, 76});
  EXPECT_TRUE(lab.makes("fire", 100));
  EXPECT_TRUE(lab.runs_until(100, [&] { return lab.bounds("water").top < 65; }));
  EXPECT_TRUE(lab.uses_up("sodium", 1000));
}

TEST(Blast, NitroStandsAShortDropButNotALongOne) {
  for (const int height : {20, 200}) {
    Lab lab(Size{60, height});
    lab.fill("nitro", {28, 0, 32, 4});
    EXPECT_EQ(lab.makes("fire", 200), height == 200);
  }
}

TEST(Blast, ATrailOfGunpowderBurnsToItsEnd) {
  Lab lab(Size{200, 40});
  lab.fill("gunpowder", {0, 38, 200, 40});
  lab.pour("fire", {2, 37}, 2, 5);
  EXPECT_TRUE(lab.runs_until(600, [&] { return lab.count("gunpowder") < 40; })) << lab.text();
}

}  // namespace
}  // namespace sandlot
