#include "common/scene/starters.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

Lab meadow(uint32_t seed = 1) {
  Lab lab(Size{300, 80}, seed);
  lab.fill("dirt", {0, 70, 300, 80});
  for (int x = 0; x < 300; x += 6) lab.fill("grass-seed", {x, 69, x + 1, 70});
  lab.run(1500);
  return lab;
}

void put(Lab& lab, std::string_view name, Point at) {
  lab.fill(name, {at.x, at.y, at.x + 1, at.y + 1});
}

TEST(Ecology, GrassCoversSoilRestsAndGrowsBack) {
  Lab lab = meadow();
  ASSERT_TRUE(lab.settles(9000));
  const int grown = lab.count("grass");
  EXPECT_EQ(lab.count("grass", {0, 69, 300, 70}), 300);
  lab.fill("empty", {100, 0, 120, 70});
  ASSERT_TRUE(lab.settles(9000));
  EXPECT_EQ(lab.count("grass"), grown);
}

TEST(Ecology, RabbitsBreedOnGrassAndFoxesEatThem) {
  Lab lab = meadow();
  for (const int x : {60, 150, 240}) put(lab, "rabbit", {x, 50});
  ASSERT_TRUE(lab.runs_until(20'000, [&] { return lab.count("rabbit") >= 14; }));
  put(lab, "fox", {150, 50});
  EXPECT_TRUE(lab.runs_until(20'000, [&] { return lab.count("fox") > 1; }));
}

TEST(Ecology, WhatStarvesRotsToSoilAndThenTheWorldSleeps) {
  Lab lab(Size{40, 20});
  put(lab, "rabbit", {20, 19});
  EXPECT_TRUE(lab.makes("remains", 7000));
  EXPECT_TRUE(lab.makes("fungus", 20'000));
  EXPECT_TRUE(lab.settles(20'000));
  EXPECT_EQ(lab.count("dirt"), 1);
}

TEST(Ecology, FishBreedOnAlgaeAndPikeHuntThem) {
  Lab lab(Size{160, 50});
  lab.fill("water", {0, 20, 160, 50});
  lab.fill("algae", {60, 19, 100, 20});
  for (const int x : {30, 80, 130}) put(lab, "fish", {x, 30});
  ASSERT_TRUE(lab.runs_until(30'000, [&] { return lab.count("fish") >= 12; }));
  EXPECT_GT(lab.count("algae"), 200);
  put(lab, "pike", {80, 40});
  EXPECT_TRUE(lab.runs_until(30'000, [&] { return lab.count("pike") > 1; }));
}

TEST(Ecology, ABeeSetsFruitWhichGrowsIntoATreeOrFeedsABird) {
  for (const bool bird : {false, true}) {
    Lab lab(Size{80, 140});
    lab.fill("dirt", {0, 130, 80, 140});
    lab.fill("plant", {36, 110, 44, 112});
    lab.fill("blossom", {36, 109, 44, 110});
    put(lab, "bee", {30, 100});
    ASSERT_TRUE(lab.makes("fruit", 6000));
    if (bird) put(lab, "bird", {60, 100});
    EXPECT_TRUE(lab.runs_until(40'000, [&] {
      return bird ? lab.count("bird") > 1 : lab.count("wood") > 30;
    })) << bird;
  }
}

TEST(Ecology, APersonClimbsAWallSwimsAMoatAndRunsFromFire) {
  Lab lab(Size{120, 60});
  lab.fill("stone", {0, 50, 120, 60});
  lab.fill("stone", {30, 20, 36, 50});
  lab.fill("water", {60, 50, 90, 58});
  put(lab, "person", {10, 49});
  EXPECT_TRUE(lab.runs_until(14'000, [&] { return lab.bounds("person").left > 100; }))
      << lab.text();

  Lab scared(Size{200, 20});
  put(scared, "person", {100, 19});
  for (int tick = 0; tick < 300; ++tick) {
    put(scared, "fire", {scared.bounds("person").left + 8, 19});
    scared.run(1);
  }
  EXPECT_LT(scared.bounds("person").left, 30);
}

TEST(Ecology, APlantFillsALargeTankAndRainDripsThroughLeaves) {
  Lab tank(Size{200, 100});
  tank.fill("water", {0, 0, 200, 100});
  put(tank, "plant", {100, 99});
  EXPECT_TRUE(tank.runs_until(30'000, [&] { return tank.count("plant") > 4000; }))
      << tank.count("plant");

  Lab crown(Size{20, 40});
  for (Point p{0, 10}; p.y < 16; ++p.y) {
    for (p.x = 0; p.x < 20; ++p.x) crown.world().put(p, {material_named("plant")});
  }
  crown.fill("water", {0, 6, 20, 10});
  ASSERT_TRUE(crown.settles());
  EXPECT_EQ(crown.count("water", {0, 16, 20, 40}), 80);
}

// The half hour that it is meant to last takes too long for every run. `sandlot sim
// starter:terrarium --ticks 108000` plays that.
TEST(Ecology, TheTerrariumsAnimalsAreBreedingAfterThreeMinutes) {
  Lab lab(starter_snapshot(latest_rules(), *find_starter("terrarium"), 1));
  const int rabbits = lab.count("rabbit");
  lab.run(3 * 60 * ticks_per_second);
  EXPECT_GT(lab.count("rabbit"), rabbits);
  for (const std::string_view name :
       {"grass", "algae", "blossom", "fish", "pike", "fox", "bird", "bee", "person"})
    EXPECT_GT(lab.count(name), 0) << name;
}

}  // namespace
}  // namespace sandlot
