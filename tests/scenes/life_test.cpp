#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

TEST(Life, ADrySeedWaits) {
  Lab lab(Size{20, 20});
  lab.fill("dirt", {0, 15, 20, 20});
  lab.fill("seed", {10, 14, 11, 15});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("seed"), 1);
}

TEST(Life, AWateredSeedGrowsIntoATreeOrAFlower) {
  int trees = 0;
  int flowers = 0;
  for (uint32_t seed = 0; seed < 12; ++seed) {
    Lab lab(Size{140, 140}, seed);
    lab.fill("dirt", {0, 130, 140, 140});
    lab.fill("seed", {70, 129, 71, 130});
    lab.fill("water", {66, 124, 75, 127});
    ASSERT_TRUE(lab.makes("sprout", 1000) && lab.uses_up("sprout", 4000)) << "seed " << seed;
    lab.run(100);
    const Rect leaves = lab.bounds("plant");
    if (lab.count("wood") > 0) {
      ++trees;
      EXPECT_LT(leaves.top, 85) << lab.text();
      EXPECT_GT(leaves.width(), 3 * lab.count("wood", {0, 120, 140, 121})) << lab.text();
    } else {
      ++flowers;
      EXPECT_GT(lab.count("flower"), 5) << lab.text();
      EXPECT_LT(lab.bounds("flower").bottom, 123) << lab.text();
    }
  }
  EXPECT_GT(trees, 0);
  EXPECT_GT(flowers, 0);
}

TEST(Life, APlantGrowsIntoWaterAndAVineOverAWall) {
  Lab lab(Size{100, 60});
  lab.fill("wall", {48, 10, 52, 60});
  lab.fill("water", {0, 20, 48, 60});
  lab.fill("plant", {20, 58, 26, 60});
  lab.fill("vine", {52, 50, 53, 51});
  ASSERT_TRUE(lab.settles(10'000));
  EXPECT_GT(lab.count("plant", {0, 20, 48, 60}), 60);
  EXPECT_GT(lab.count("vine"), 15);
}

TEST(Life, AntsDigTunnelsThatStayOpen) {
  Lab lab(Size{80, 60});
  lab.fill("dirt", {0, 10, 80, 60});
  lab.fill("ant", {36, 9, 44, 10});
  lab.run(3000);
  EXPECT_EQ(lab.count("ant"), 8);
  EXPECT_GT(lab.count("empty", {0, 20, 80, 60}), 100) << lab.text();
}

TEST(Life, FishSwimAndDieInAir) {
  Lab lab(Size{80, 30});
  lab.fill("water", {0, 10, 80, 30});
  lab.fill("fish", {40, 20, 41, 21});
  Rect range;
  for (int i = 0; i < 100; ++i) {
    lab.run(10);
    range = range.united(lab.bounds("fish"));
  }
  EXPECT_GT(range.width(), 20);
  EXPECT_GE(range.top, 10);

  Lab dry(Size{20, 20});
  dry.fill("fish", {10, 5, 11, 6});
  EXPECT_FALSE(dry.uses_up("fish", 60));
  EXPECT_TRUE(dry.makes("bone", 300));
}

TEST(Life, AnimalsDozeSoThatARoomCanRest) {
  Lab lab(Size{40, 20});
  lab.fill("wall", {20, 0, 21, 20});
  lab.fill("water", {0, 10, 20, 20});
  lab.fill("fish", {10, 15, 11, 16});
  lab.fill("ant", {30, 19, 31, 20});
  EXPECT_TRUE(lab.settles(40'000));
  EXPECT_EQ(lab.count("fish") + lab.count("ant"), 2);
}

TEST(Life, AVirusEatsWhatItTouchesUpToGlassAndDiesOut) {
  Lab lab(Size{30, 50});
  lab.fill("wood", {0, 10, 30, 50});
  lab.fill("glass", {0, 30, 30, 31});
  lab.fill("virus", {14, 8, 16, 10});
  ASSERT_TRUE(lab.settles(5000));
  EXPECT_EQ(lab.count("virus"), 0);
  EXPECT_LT(lab.count("wood", {0, 0, 30, 30}), 30);
  EXPECT_EQ(lab.count("wood", {0, 31, 30, 50}), 30 * 19);
}

}  // namespace
}  // namespace sandlot
