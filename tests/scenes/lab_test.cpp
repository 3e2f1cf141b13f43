// The chemistry that a lesson would rely on.
#include "tests/support/lab.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

template <class Measure>
int sum_over(Lab& lab, std::string_view name, Measure measure) {
  int sum = 0;
  for (Point p; p.y < lab.world().size().height; ++p.y) {
    for (p.x = 0; p.x < lab.world().size().width; ++p.x) {
      if (lab.at(p.x, p.y) == name) sum += measure(lab.world().cell(p).state);
    }
  }
  return sum;
}

void seal(Lab& lab, Rect inside) {
  lab.fill("wall", inside.grown(1));
  lab.fill("empty", inside);
}

TEST(Air, HotWoodInSolidWallDoesNotBurn) {
  Lab lab(Size{30, 30});
  lab.fill("wall", {0, 0, 30, 30});
  lab.fill("wood", {5, 5, 25, 25}, 500);
  lab.fill("fire", {14, 14, 15, 15});
  lab.run(2000);
  EXPECT_GT(lab.count("wood") + lab.count("coal"), 380) << lab.text();
}

TEST(Air, SealedHydrogenBurnsOnlyWithOxygen) {
  for (const bool oxygen : {false, true}) {
    Lab lab(Size{32, 32});
    seal(lab, {1, 1, 31, 31});
    lab.fill("hydrogen", {1, 1, 31, 31});
    if (oxygen) lab.fill("oxygen", {1, 21, 31, 31});
    lab.fill("fire", {15, 20, 17, 22});
    lab.run(600);
    EXPECT_TRUE(oxygen ? lab.count("hydrogen") < 30 : lab.count("hydrogen") > 880) << lab.text();
  }
}

TEST(Air, AFireGoesOutUnderAJarAndLeavesCarbonDioxide) {
  for (const bool lid : {false, true}) {
    Lab lab(Size{64, 80});
    seal(lab, {2, 2, 62, 78});
    if (!lid) lab.fill("empty", {2, 0, 62, 2});
    lab.fill("wood", {20, 50, 44, 78});
    lab.fill("fire", {20, 46, 44, 50});
    lab.run(9000);
    const int left = lab.count("wood") + lab.count("coal");
    EXPECT_TRUE(lid ? left > 250 : left < 20) << left << lab.text();
    EXPECT_EQ(lab.count("carbon-dioxide") > 500, lid);
  }
}

TEST(Air, GunpowderThermiteAndFuseNeedNone) {
  for (const std::string_view name : {"gunpowder", "thermite", "fuse"}) {
    Lab lab(Size{12, 12});
    seal(lab, {1, 1, 11, 11});
    lab.fill(name, {1, 1, 11, 11}, 700);
    EXPECT_TRUE(lab.uses_up(name, 100)) << name;
  }
}

TEST(Matter, BrineIsWholeAfterFreezingAndThawing) {
  Lab lab(Size{20, 16});
  lab.fill("salt-water", {0, 6, 20, 16}, -60);
  ASSERT_TRUE(lab.makes("sea-ice", 10));
  ASSERT_TRUE(lab.settles(30'000));
  EXPECT_EQ(sum_over(lab, "salt-water", strength_of), 200 * full_strength);
}

TEST(Matter, BrineThatIsBoiledInAFullBoxIsAllStillThere) {
  Lab lab(Size{12, 11});
  seal(lab, {1, 1, 11, 10});
  lab.fill("salt-water", {1, 1, 11, 10}, 300);
  lab.run(600);
  EXPECT_EQ(lab.count("salt-water"), 90);
}

TEST(Matter, MudGivesBackAllItsWater) {
  Lab lab(Size{20, 30});
  lab.fill("mud", {0, 20, 20, 30}, 300);
  lab.run(2);
  EXPECT_EQ(lab.count("dirt"), 200);
  ASSERT_TRUE(lab.settles(30'000));
  EXPECT_EQ(lab.count("mud") + lab.count("water"), 200);
  EXPECT_EQ(lab.count("mud") + lab.count("dirt"), 200);
}

TEST(Solutions, SpreadThroughWaterAndKeepWhatIsInThem) {
  for (const std::string_view name : {"salt-water", "acid", "vinegar", "lye", "syrup", "alcohol"}) {
    Lab lab(Size{30, 30});
    lab.fill("water", {0, 10, 30, 30});
    lab.fill(name, {10, 16, 20, 22});
    ASSERT_TRUE(lab.settles(6000)) << name;
    EXPECT_GT(lab.count(name), 300) << name;
    EXPECT_EQ(sum_over(lab, name, strength_of), 60 * full_strength) << name;
  }
}

TEST(Solutions, ThinAcidEatsNoMoreThanItDidStrong) {
  const auto eaten = [](bool thinned) {
    Lab lab(Size{40, 60});
    lab.fill("glass", {0, 29, 40, 30});
    lab.fill("limestone", {0, 30, 40, 60});
    if (thinned) lab.fill("water", {0, 14, 40, 26});
    lab.fill("acid", {0, 26, 40, 29});
    lab.run(600);
    lab.fill("limestone", {0, 29, 40, 30});
    lab.run(6000);
    return lab.count("carbon-dioxide");
  };
  EXPECT_EQ(eaten(false), 120);
  EXPECT_NEAR(eaten(true), 90, 50);
}

TEST(Solutions, AlcoholBoilsOffFirst) {
  Lab lab(Size{30, 120});
  lab.fill("water", {0, 104, 30, 120});
  lab.fill("alcohol", {0, 100, 30, 104});
  lab.run(900);
  for (int tick = 0; tick < 200; ++tick) {
    for (Point p{0, 100}; p.y < 120; ++p.y) {
      for (p.x = 0; p.x < 30; ++p.x) {
        Cell cell = lab.world().cell(p);
        cell.heat = from_celsius(90);
        lab.world().put(p, cell);
      }
    }
    lab.run(1);
  }
  EXPECT_GT(lab.count("alcohol-vapour"), 60);
  EXPECT_EQ(lab.count("steam"), 0);
}

TEST(Wetting, DampSandHoldsAWallUntilItIsDried) {
  Lab lab(Size{60, 40});
  lab.fill("glass", {22, 0, 38, 40});
  lab.fill("sand", {24, 32, 36, 40});
  lab.fill("water", {24, 28, 36, 32});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(sum_over(lab, "sand", is_damp), 96);
  for (const Rect gone : {Rect{22, 0, 24, 40}, Rect{36, 0, 38, 40}, Rect{24, 0, 36, 32}})
    lab.fill("empty", gone);
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("sand", {24, 32, 36, 40}), 96);
  lab.fill("heater", {22, 38, 24, 40});
  EXPECT_TRUE(lab.runs_until(6000, [&] { return lab.count("sand", {24, 32, 36, 40}) < 90; }));
}

TEST(Wetting, WaterSoaksDownIntoDirt) {
  Lab lab(Size{10, 40});
  lab.fill("dirt", {0, 20, 10, 40});
  lab.fill("water", {0, 14, 10, 20});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("mud"), 60);
}

TEST(Electrolysis, GivesTwiceAsMuchHydrogenAsOxygenAndOnlyWithPower) {
  Lab lab(Size{120, 200});
  lab.fill("water", {0, 120, 120, 200});
  lab.fill("cathode", {30, 130, 31, 199});
  lab.fill("anode", {90, 130, 91, 199});
  lab.fill("wire", {0, 199, 120, 200});
  ASSERT_TRUE(lab.settles());
  lab.fill("battery", {0, 198, 1, 199});
  lab.run(900);
  EXPECT_GT(lab.count("oxygen"), 100);
  EXPECT_NEAR(1.0 * lab.count("hydrogen") / lab.count("oxygen"), 2, 0.45);
}

TEST(Dye, StainsMixesSurvivesFreezingAndIsBleached) {
  Lab lab(Size{4, 20});
  lab.fill("water", {0, 16, 4, 20});
  const auto drop = [&](std::string_view name) {
    lab.fill(name, {1, 10, 2, 11});
    return lab.uses_up(name, 100);
  };
  ASSERT_TRUE(drop("dye-yellow") && drop("dye-blue"));
  constexpr int green = 6;
  EXPECT_EQ(sum_over(lab, "water", stain_of), 16 * green);
  lab.fill("cooler", {3, 15, 4, 16});
  ASSERT_TRUE(lab.uses_up("water", 9000));
  EXPECT_EQ(sum_over(lab, "ice", stain_of), 16 * green);
  ASSERT_TRUE(drop("bleach"));
  EXPECT_EQ(sum_over(lab, "ice", stain_of), 0);
}

TEST(Materials, GoldSinksInMercuryAndHeliumDoesNotBurn) {
  EXPECT_GT(spec(material_named("gold")).density, spec(material_named("mercury")).density);
  Lab lab(Size{20, 40});
  lab.fill("helium", {0, 20, 20, 30});
  lab.fill("fire", {0, 30, 20, 34});
  ASSERT_TRUE(lab.settles(20'000));
  EXPECT_EQ(lab.count("helium", {0, 0, 20, 12}), 200);
}

TEST(Materials, MagnesiumBurnsUnderWaterAndPaperInAFlash) {
  Lab lab(Size{40, 40});
  lab.fill("water", {0, 20, 20, 40});
  lab.fill("magnesium", {8, 10, 12, 40});
  lab.fill("glass", {20, 0, 21, 40});
  lab.fill("paper", {28, 10, 32, 40});
  for (const int x : {8, 28}) lab.fill("fire", {x, 6, x + 4, 10});
  lab.fill("magnesium", {8, 10, 12, 11}, 900);
  EXPECT_TRUE(lab.uses_up("paper", 120));
  EXPECT_TRUE(lab.uses_up("magnesium", 1200));
}

TEST(Materials, BrickKeepsAFurnacesHeatInAndTheFurnaceKeepsLavaMolten) {
  Lab lab(Size{30, 30});
  lab.fill("brick", {2, 10, 28, 30});
  lab.fill("furnace", {8, 24, 22, 26});
  lab.fill("lava", {8, 20, 22, 24});
  lab.run(12'000);
  EXPECT_EQ(lab.count("lava"), 56);
  EXPECT_LT(lab.celsius(2, 15), 200);
}

TEST(SceneText, SaysSoWhenItRoundsTemperatures) {
  Lab lab(Size{200, 1});
  for (int x = 0; x < 200; ++x) lab.fill("iron", {x, 0, x + 1, 1}, 100 + x);
  EXPECT_TRUE(lab.text().starts_with("\n// Temperatures are rounded to steps of 5 degrees"));
  EXPECT_EQ(Lab(lab.text()).count("iron"), 200);
}

}  // namespace
}  // namespace sandlot
