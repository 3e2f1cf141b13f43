#include <set>

#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

TEST(Powder, GainsTwoFifthsOfACellEachTickUpToEight) {
  // Grains that are far enough apart never to meet, so that their average is the rule's.
  Lab lab(Size{2000, 400});
  for (int x = 0; x < 2000; x += 2) lab.fill("sand", {x, 0, x + 1, 1});
  const auto mean_depth = [&] {
    double sum = 0;
    for (int x = 0; x < 2000; x += 2) sum += lab.top("sand", x);
    return sum / 1000;
  };
  double before = 0;
  for (int tick = 1; tick <= 30; ++tick) {
    lab.run(1);
    const double depth = mean_depth();
    EXPECT_NEAR(depth - before, std::clamp(0.4 * tick, 1.0, 8.0), 0.06) << "tick " << tick;
    before = depth;
  }
}

TEST(Powder, AtFullSpeedStopsOnAOneCellFloorAndLosesItsSpeed) {
  for (int floor = 200; floor < 210; ++floor) {
    Lab lab(Size{41, 220});
    lab.fill("wall", {0, floor, 41, floor + 1});
    lab.fill("sand", {20, 0, 21, 1});
    ASSERT_TRUE(lab.settles());
    const Rect grain = lab.bounds("sand");
    EXPECT_EQ(grain.top, floor - 1);
    EXPECT_FALSE(lab.world().cell(Point{grain.left, grain.top}).state.moving());
  }
}

TEST(Powder, SlidesOffAPeakToEitherSide) {
  std::set<int> landings;
  for (uint32_t seed = 0; seed < 20; ++seed) {
    Lab lab(R"(s = sand
               # = wall
               .s.
               .#.)",
            seed);
    lab.run(1);
    EXPECT_EQ(lab.bounds("sand").top, 1);
    landings.insert(lab.bounds("sand").left);
  }
  EXPECT_EQ(landings, (std::set{0, 2}));
}

TEST(Powder, AndLiquidDoNotPassBetweenSolidsThatTouchAtACorner) {
  for (const std::string name : {"sand", "water"}) {
    Lab lab("x = " + name + R"(
             # = wall
             W = wood
             #xxxxxW
             .#xxxW.
             ..#xW..
             ...#...
             .......)");
    const std::string before = lab.text();
    ASSERT_TRUE(lab.settles());
    EXPECT_EQ(lab.text(), before);
  }
}

TEST(Powder, DoesNotWrapAroundTheEdges) {
  Lab lab(Size{64, 30});
  lab.pour("sand", {63, 3}, 1, 40);
  ASSERT_TRUE(lab.settles());
  EXPECT_GT(lab.count("sand"), 30);
  EXPECT_EQ(lab.count("sand", {0, 0, 32, 30}), 0);
}

TEST(Powder, GrainsKeepTheirShades) {
  Lab lab(Size{60, 60});
  lab.fill("sand", {20, 0, 40, 30});
  const auto census = [&] {
    std::array<int, shades> counts{};
    for (Point p; p.y < 60; ++p.y) {
      for (p.x = 0; p.x < 60; ++p.x) {
        if (lab.at(p.x, p.y) == "sand") ++counts[lab.world().cell(p).state.shade];
      }
    }
    return counts;
  };
  const auto before = census();
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(census(), before);
  EXPECT_LT(std::count(before.begin(), before.end(), 0), shades - 4);
}

TEST(Powder, ACentredPourSplitsEvenly) {
  for (uint32_t seed = 1; seed <= 4; ++seed) {
    Lab lab(Size{301, 200}, seed);
    lab.pour("sand", {150, 10}, 4, 1500);
    ASSERT_TRUE(lab.settles());
    const int left = lab.count("sand", {0, 0, 150, 200});
    const int right = lab.count("sand", {151, 0, 301, 200});
    EXPECT_GT(left, 4000);
    EXPECT_LE(std::abs(left - right), (left + right) / 50) << left << " and " << right;
  }
}

TEST(Powder, ASleepingPileFallsWhenItsSupportIsErasedWhereverTheBordersLie) {
  for (int x = 50; x <= 70; ++x) {
    for (int y = 30; y <= 34; ++y) {
      Lab lab(Size{140, 70});
      lab.fill("wall", {x, y, x + 11, y + 1});
      lab.pour("sand", {x + 5, y - 8}, 0, 25);
      ASSERT_TRUE(lab.settles());
      ASSERT_GT(lab.count("sand", {0, 0, 140, y}), 10);
      lab.fill("empty", {x, y, x + 11, y + 1});
      ASSERT_TRUE(lab.settles());
      EXPECT_EQ(lab.count("sand", {0, 0, 140, 60}), 0) << "support at " << x << ", " << y;
    }
  }
}

TEST(Powder, DrainsThroughAHoleWithoutBoringAShaft) {
  Lab lab(Size{120, 220});
  lab.fill("sand", {0, 0, 120, 100});
  lab.fill("wall", {0, 100, 120, 101});
  lab.fill("empty", {57, 100, 63, 101});
  lab.run(120);
  EXPECT_GT(lab.count("sand", {0, 101, 120, 220}), 400);
  EXPECT_GT(lab.count("sand", {57, 50, 63, 100}), 6 * 50 * 3 / 4) << lab.text();
}

TEST(Powder, ATowerCollapsesWithinSeconds) {
  Lab lab(Size{200, 100});
  lab.fill("sand", {80, 10, 120, 100});
  lab.run(120);
  EXPECT_LT(lab.bounds("sand").height(), 64);
}

TEST(Powder, SinksInWater) {
  Lab lab(Size{20, 30});
  lab.fill("water", {0, 15, 20, 30});
  lab.fill("sand", {0, 5, 20, 10});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("sand", {0, 22, 20, 30}), 100) << lab.text();
  EXPECT_EQ(lab.count("water"), 300);
}

TEST(Solid, WallAndWoodStayPut) {
  Lab lab(R"(# = wall
             W = wood
             .#.W.
             .....
             .....)");
  const std::string before = lab.text();
  lab.run(50);
  EXPECT_EQ(lab.text(), before);
}

}  // namespace
}  // namespace sandlot
