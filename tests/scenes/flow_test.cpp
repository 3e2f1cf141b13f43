// Liquids with momentum, against measurements and theory. docs/simulation.md has the figures.
#include <cmath>
#include <numbers>

#include "tests/support/lab.hpp"
#include "tests/support/peer_scenes.hpp"

namespace sandlot {
namespace {

constexpr double gravity = 0.4;

void fill_ball(Lab& lab, std::string_view name, Point centre, int radius) {
  for (int y = -radius; y <= radius; ++y) {
    const auto half = static_cast<int>(std::sqrt(radius * radius - y * y));
    lab.fill(name, {centre.x - half, centre.y + y, centre.x + half + 1, centre.y + y + 1});
  }
}

// The highest row that a material reaches within so many ticks.
int highest_reach(Lab& lab, std::string_view name, int ticks, int left, int right) {
  int highest = max_world_side;
  for (int tick = 0; tick < ticks; tick += 2) {
    lab.run(2);
    for (int x = left; x < right; ++x) highest = std::min(highest, lab.top(name, x));
  }
  return highest;
}

// Martin and Moyce (1952), for a column twice as high as it is wide.
TEST(Flow, ASurgeFrontKeepsToMartinAndMoyce) {
  constexpr std::array<std::pair<double, double>, 5> measured{
      {{2.0, 2.29}, {3.3, 4.13}, {4.4, 5.88}, {5.7, 7.95}, {6.8, 9.99}}};
  for (const int width : {16, 24, 32, 40}) {
    const int floor = 2 * width + 20;
    Lab lab(Size{12 * width, floor});
    lab.fill("water", {0, 20, width, floor});
    for (const auto& [time, reach] : measured) {
      lab.run(static_cast<int>(std::lround(time / std::sqrt(2 * gravity / width)) -
                               lab.world().tick()));
      // The front is the last place with a cell of depth on average, and not a stray drop.
      int front = 12 * width;
      while (lab.count("water", {front - 8, floor - 4, front, floor}) < 8 ||
             lab.count("water", {front - 1, floor - 2, front, floor}) == 0)
        --front;
      EXPECT_NEAR(front / (reach * width), 1, 0.15) << "width " << width << " at " << time;
    }
  }
}

TEST(Flow, ATiltedSurfaceSwingsAtThePeriodOfLinearTheoryAndDiesAway) {
  for (const auto [width, depth, tilt] : {std::array{100, 40, 8}, {200, 60, 12}, {400, 100, 20}}) {
    const int floor = depth + 60;
    Lab lab(Size{width, floor});
    for (int x = 0; x < width; ++x)
      lab.fill("water", {x, 60 - tilt + tilt * (2 * x + 1) / width, x + 1, floor});
    const auto lean = [&, half = width / 2] {
      return 2.0 * lab.count("water", {0, 0, half, floor}) - lab.count("water");
    };
    const double number = std::numbers::pi / width;
    const double period =
        2 * std::numbers::pi / std::sqrt(gravity * number * std::tanh(number * depth));
    const double start = lean();
    std::vector<double> leans;
    while (std::ssize(leans) < std::lround(period * 1.4)) {
      lab.run(1);
      leans.push_back(lean() / start);
    }
    const auto back = std::min_element(leans.begin(), leans.begin() + std::lround(period));
    EXPECT_LT(*back, -0.7) << width;
    EXPECT_GT(*back, -1) << width;
    EXPECT_NEAR((std::max_element(back, leans.end()) - leans.begin() + 1) / period, 1, 0.08)
        << width;
    EXPECT_TRUE(lab.settles(1000)) << width;
  }
}

TEST(Flow, AJetKeepsToTorricelli) {
  for (const int hole : {3, 6}) {
    for (const int head : {20, 60}) {
      Lab lab(Size{500, 260});
      lab.fill("water", {0, 100 - head, 300, 130});
      lab.fill("wall", {0, 130, 301, 131});
      lab.fill("wall", {300, 0, 301, 130});
      lab.fill("empty", {300, 100 - hole / 2, 301, 100 - hole / 2 + hole});
      lab.run(40);
      const int before = lab.count("water", {0, 0, 301, 130});
      const double left = before / 300.0 - 30;
      lab.run(20);
      const double each_tick = (before - lab.count("water", {0, 0, 301, 130})) / 20.0;
      EXPECT_NEAR(each_tick / (hole * std::sqrt(2 * gravity * left)), 1, 0.25)
          << hole << ", " << head;
      // How far it has gone by the time that it has fallen 60 cells.
      double sum = 0;
      for (int x = 301; x < 500; ++x) sum += (x - 301) * lab.count("water", {x, 155, x + 1, 166});
      EXPECT_NEAR(sum / lab.count("water", {301, 155, 500, 166}) / (2 * std::sqrt(left * 60)), 1,
                  0.1)
          << hole << ", " << head;
    }
  }
}

TEST(Flow, AFountainReachesMostOfItsHead) {
  Lab lab(Size{320, 200});
  lab.fill("wall", {0, 180, 205, 200});
  lab.fill("wall", {150, 100, 152, 180});
  lab.fill("wall", {197, 170, 205, 182});
  lab.fill("water", {0, 110, 150, 185});
  lab.fill("water", {150, 182, 202, 185});
  lab.fill("water", {199, 170, 202, 185});
  const double share = (170 - highest_reach(lab, "water", 60, 170, 230)) / 60.0;
  EXPECT_GT(share, 0.8);
  EXPECT_LT(share, 1.1);
}

TEST(Flow, ADamBreakRunsUpTheFarWallAndComesToRestLevelAndWhole) {
  Lab lab(peer_scene(latest_rules(), "dam"));
  const int water = lab.count("water");
  // At rest its surface is at row 192.
  EXPECT_LT(highest_reach(lab, "water", 150, 600, 608), 100);
  ASSERT_TRUE(lab.settles(60 * ticks_per_second - 150));
  EXPECT_EQ(lab.count("water", {0, 0, 612, 384}), water);
  EXPECT_EQ(lab.count("water", {0, 0, 612, 191}), 0);
  EXPECT_EQ(lab.count("empty", {0, 193, 612, 384}), 0);
}

TEST(Flow, NoSideIsFavoured) {
  int lean = 0;
  for (uint32_t seed = 0; seed < 6; ++seed) {
    Lab lab(Size{256, 120}, seed);
    lab.fill("water", {96, 20, 160, 120});
    lab.run(25);
    const int this_lean =
        lab.count("water", {0, 0, 128, 120}) - lab.count("water", {128, 0, 256, 120});
    EXPECT_LT(std::abs(this_lean), lab.count("water") / 25) << seed;
    lean += this_lean;
  }
  EXPECT_LT(std::abs(lean), 6 * 6400 / 100);
}

TEST(Flow, AWallOneCellThickPassesNoWaveWhereverItStandsInABlock) {
  for (int x = 100; x < 104; ++x) {
    Lab lab(Size{200, 100});
    lab.fill("water", {0, 70, 200, 100});
    lab.fill("water", {0, 30, 30, 100});
    lab.fill("wall", {x, 0, x + 1, 100});
    const World before = lab.world();
    for (int tick = 0; tick < 120; ++tick) {
      lab.run(1);
      for (Point p{0, 60}; p.y < 100; ++p.y) {
        for (p.x = x; p.x < 200; ++p.x) ASSERT_EQ(lab.world().cell(p), before.cell(p)) << x;
      }
    }
  }
}

TEST(Flow, TagsAndHeatGoWithTheCells) {
  Lab lab(Size{200, 100});
  World& world = lab.world();
  world.keep_tags();
  world.tags().set_pen(1);
  lab.fill("water", {0, 70, 200, 100});
  world.tags().set_pen(2);
  lab.fill("mercury", {0, 20, 40, 70}, 90);
  lab.run(25);
  int strays = 0;
  int64_t degrees = 0;
  for (Point p; p.y < 100; ++p.y) {
    for (p.x = 0; p.x < 200; ++p.x) {
      const bool mercury = lab.at(p.x, p.y) == "mercury";
      if (mercury) degrees += lab.celsius(p.x, p.y);
      if (lab.at(p.x, p.y) != "empty")
        strays += int{world.tag(world.layout().index(p)) != (mercury ? 2U : 1U)};
    }
  }
  EXPECT_EQ(strays, 0);
  EXPECT_GT(lab.bounds("mercury").right, 60);
  EXPECT_GT(degrees / lab.count("mercury"), 70);
}

TEST(Flow, WhatFallsInThrowsACrownAndSendsOutWaves) {
  Lab lab(Size{320, 240});
  lab.fill("water", {0, 170, 320, 240});
  fill_ball(lab, "sand", {160, 20}, 14);
  EXPECT_LT(highest_reach(lab, "water", 46, 120, 200), 150);
  EXPECT_LT(highest_reach(lab, "water", 60, 0, 10), 162);
  ASSERT_TRUE(lab.settles());
  EXPECT_GT(lab.bounds("sand").top, 200);
}

TEST(Flow, ABlastUnderWaterThrowsAPlume) {
  Lab lab(Size{320, 260});
  lab.fill("water", {0, 170, 320, 260});
  lab.fill("tnt", {153, 200, 167, 214}, 900);
  lab.run(14);
  EXPECT_GT(lab.count("water", {110, 0, 210, 140}), 200);
}

TEST(Flow, MercuryOutrunsOilAndOilOutrunsLava) {
  const auto reach_of = [](std::string_view name) {
    Lab lab(Size{400, 80});
    lab.fill(name, {0, 20, 30, 80});
    lab.run(40);
    int front = 400;
    while (lab.count(name, {front - 8, 76, front, 80}) < 8) --front;
    return front;
  };
  EXPECT_GT(reach_of("mercury"), reach_of("oil") * 5 / 4);
  EXPECT_GT(reach_of("oil"), reach_of("lava") * 3 / 2);
  EXPECT_GT(reach_of("lava"), reach_of("honey"));
}

TEST(Flow, OilAndWaterChurnAndThenPart) {
  Lab lab(Size{200, 120});
  lab.fill("water", {0, 30, 80, 120});
  lab.fill("oil", {80, 80, 200, 120});
  lab.run(40);
  EXPECT_LT(lab.bounds("water").top, lab.bounds("oil").bottom - 20);
  ASSERT_TRUE(lab.settles());
  EXPECT_GE(lab.bounds("water").top, lab.bounds("oil").bottom - 1);
}

TEST(Flow, ACurrentCarriesFishAndSiltButStillWaterLeavesSandAlone) {
  Lab lab(Size{300, 100});
  lab.fill("water", {0, 60, 300, 100});
  lab.fill("sand", {0, 96, 300, 100});
  lab.fill("gravel", {60, 95, 80, 96});
  const std::string still = lab.text();
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.text(), still);

  lab.fill("fish", {100, 80, 101, 81});
  for (int tick = 0; tick < 16; ++tick) {
    lab.simulation().apply({}, Stir{20, {50 + 4 * tick, 80}, {58 + 4 * tick, 80}});
    lab.run(1);
  }
  EXPECT_GT(lab.bounds("fish").left, 125);
  EXPECT_GT(lab.bounds("gravel").right, 90);
}

TEST(Flow, CarriesAShoalThatFillsWholeTiles) {
  Lab lab(Size{192, 60});
  lab.fill("water", {0, 20, 192, 60});
  lab.fill("fish", {64, 32, 128, 40});
  lab.simulation().apply({}, Stir{12, {40, 36}, {56, 36}});
  lab.run(10);
  EXPECT_EQ(lab.count("fish", {0, 0, 192, 60}), 64 * 8);
  EXPECT_EQ(lab.count("water", {0, 0, 192, 60}), 192 * 40 - 64 * 8);
}

TEST(Stirring, AFlickThrowsGrainsAndLeavesSolidsAndClassicWorldsAlone) {
  for (const Ruleset* rules : {&latest_rules(), &classic_rules()}) {
    Lab lab(World(*rules, {200, 100}, 1));
    lab.fill("sand", {0, 90, 60, 100});
    lab.fill("wall", {60, 90, 64, 100});
    lab.simulation().apply({}, Stir{12, {50, 92}, {70, 80}});
    ASSERT_TRUE(lab.settles());
    EXPECT_EQ(lab.count("sand", {0, 0, 200, 100}), 600);
    EXPECT_EQ(lab.count("wall", {60, 90, 64, 100}), 40);
    EXPECT_EQ(lab.count("sand", {100, 0, 200, 100}) > 20, rules->features().momentum);
  }
}

TEST(Powder, ATallColumnSinksInOnePieceAndRunsOut) {
  Lab lab(Size{400, 200});
  lab.fill("sand", {175, 40, 225, 200});
  lab.fill("gravel", {190, 40, 210, 50});
  lab.run(30);
  EXPECT_GT(lab.count("gravel", {185, 50, 215, 110}), 150) << "its cap has come down with it";
  ASSERT_TRUE(lab.settles());
  // A heap at 45° would be 179 cells wide.
  EXPECT_GT(lab.count("sand", {0, 0, 105, 200}) + lab.count("sand", {295, 0, 400, 200}), 400);
}

TEST(Powder, AWideBrushBuildsAHeap) {
  const auto height_under = [](const Ruleset& rules) {
    Lab lab(World(rules, {500, 400}, 1));
    lab.pour("sand", {250, 40}, 30, 200);
    int y = 399;
    while (lab.count("sand", {246, y, 254, y + 1}) == 8) --y;
    return 400 - y;
  };
  EXPECT_LT(height_under(latest_rules()), height_under(classic_rules()) * 3 / 4);
}

TEST(Powder, AFastBodyDigsACraterAndASlowOneDoesNot) {
  for (const int height : {20, 160}) {
    Lab lab(Size{320, 240});
    lab.fill("sand", {0, 180, 320, 240});
    fill_ball(lab, "dirt", {160, height}, 14);
    ASSERT_TRUE(lab.settles());
    const int dug = 40 * 60 - lab.count("sand", {140, 180, 180, 240});
    EXPECT_EQ(dug > 100, height == 20) << dug;
  }
}

}  // namespace
}  // namespace sandlot
