// Weather, rivers, vents and open edges.
#include "common/scene/starters.hpp"
#include "common/state/marks.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

int water_in(const Lab& lab) {
  int cells = 0;
  for (const char* form : {"water", "mud", "steam", "cloud", "cumulus"}) cells += lab.count(form);
  return cells;
}

// A sea, and a hill of earth at its right.
Lab coast(uint32_t seed) {
  Lab lab(Size{300, 200}, seed);
  lab.fill("water", {0, 170, 300, 200});
  for (int x = 120; x < 300; ++x) lab.fill("dirt", {x, 199 - (x - 120) / 2, x + 1, 200});
  return lab;
}

TEST(Weather, LiftsWaterIntoCloudsThatDriftAndRainAndKeepsEveryCell) {
  for (uint32_t seed = 0; seed < seeds(2); ++seed) {
    Lab lab = coast(seed);
    const int water = water_in(lab);
    lab.simulation().set_climate({.weather = true});
    lab.run(1500);
    const Rect sky{0, 10, 300, 48};
    EXPECT_GT(lab.count("cumulus", sky), 200);
    EXPECT_EQ(lab.count("cumulus", {0, 0, 300, 10}), 0);
    const Rect hilltop{250, 100, 300, 150};
    EXPECT_TRUE(lab.runs_until(
        9000, [&] { return lab.world().tick() % 60 == 0 && lab.count("mud", hilltop) > 40; }));
    EXPECT_EQ(water_in(lab), water);

    lab.simulation().set_climate({});
    EXPECT_TRUE(lab.settles(20'000));
    EXPECT_EQ(lab.count("water") + lab.count("mud"), water);
  }
}

TEST(Weather, DriesMudAndLeavesSaltButNotUnderARoof) {
  Lab lab(Size{90, 120});
  lab.fill("mud", {0, 116, 90, 120});
  for (const int x : {30, 60}) lab.fill("wall", {x, 100, x + 1, 120});
  lab.fill("wall", {30, 100, 60, 101});
  lab.fill("salt-water", {61, 116, 90, 120});
  lab.simulation().set_climate({.weather = true});
  EXPECT_TRUE(lab.runs_until(4000, [&] {
    return lab.count("dirt") > 60 && lab.count("salt") > 20;
  })) << lab.text();
  EXPECT_EQ(lab.count("mud", {31, 101, 60, 120}), 116);
}

TEST(Weather, RainRunsBehindALivingTreeButNotBehindAPost) {
  for (const bool lives : {true, false}) {
    Lab lab(Size{60, 200});
    lab.simulation().set_climate({.weather = true});
    lab.fill("wall", {0, 150, 60, 151});
    lab.fill("water", {0, 170, 28, 200});
    const Cell trunk{material_named("wood"),
                     {.life = static_cast<uint8_t>(lives ? living_wood : 0)}};
    for (Point p{28, 160}; p.y < 200; ++p.y) lab.world().put(p, trunk);
    lab.run(600);
    EXPECT_EQ(lab.count("water", {29, 151, 60, 200}) > 100, lives) << lab.text();
  }
}

TEST(Rivers, CutABedAndDropADeltaInALake) {
  Lab lab(Size{300, 140});
  lab.fill("water", {150, 104, 300, 140});
  for (int x = 0; x < 200; ++x) lab.fill("dirt", {x, x < 160 ? 50 + x / 3 : x - 57, x + 1, 140});
  lab.fill("cloner", {4, 30, 12, 31});
  lab.fill("water", {4, 31, 12, 32});
  lab.fill("void", {298, 0, 300, 104});
  const auto earth_in = [&](Rect area) { return lab.count("dirt", area) + lab.count("mud", area); };
  const int on_the_hill = earth_in({0, 0, 80, 140});
  const int in_the_lake = earth_in({170, 0, 300, 140});
  const int all = earth_in({0, 0, 300, 140});
  lab.run(7200);
  EXPECT_LT(earth_in({0, 0, 80, 140}), on_the_hill - 600) << lab.text();
  EXPECT_GT(earth_in({170, 0, 300, 140}), in_the_lake + 400);
  EXPECT_NEAR(earth_in({0, 0, 300, 140}), all, 100);
}

TEST(Vent, BreaksThroughTheGroundAndBuildsACone) {
  Lab lab(Size{300, 200});
  lab.fill("stone", {0, 180, 300, 200});
  lab.fill("vent", {148, 196, 152, 200});
  lab.run(5000);
  const auto rock_in = [&](int x) {
    const Rect column{x, 0, x + 10, 180};
    return (lab.count("stone", column) + lab.count("gravel", column) + lab.count("lava", column)) /
           10;
  };
  EXPECT_GT(rock_in(145), 30) << lab.text();
  for (const int side : {-1, 1}) {
    EXPECT_GT(rock_in(145 + 30 * side), 5);
    EXPECT_LT(rock_in(145 + 30 * side), rock_in(145));
    EXPECT_LT(rock_in(145 + 130 * side), 3);
  }
}

TEST(OpenEdges, LetATapRunForEverAndKeepSolids) {
  Lab lab(Size{60, 60});
  lab.fill("stone", {0, 50, 30, 60});
  lab.fill("cloner", {20, 10, 24, 11});
  lab.fill("water", {20, 11, 24, 12});
  lab.simulation().set_climate({.open_edges = true});
  lab.run(2000);
  EXPECT_GT(lab.count("water"), 20);
  EXPECT_LT(lab.count("water"), 300);
  EXPECT_EQ(lab.count("stone"), 300);
}

// The half hour that it is meant to last takes too long for every run.
TEST(Starters, TheIslandsVolcanoGrowsAndItsWaterIsKept) {
  Lab lab(starter_snapshot(latest_rules(), *find_starter("island"), 1));
  const int water = water_in(lab);
  const int peak = lab.top("stone", 630);
  lab.run(3600);
  EXPECT_NEAR(water_in(lab), water, 20);
  EXPECT_LT(std::min(lab.top("gravel", 630), lab.top("stone", 630)), peak - 5);
  EXPECT_GT(lab.count("mud"), 100);
}

}  // namespace
}  // namespace sandlot
