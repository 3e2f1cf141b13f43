// Pools that keep their speeds on blocks: what they write, what they keep and what they carry.
#include <map>

#include "common/render/pixels.hpp"
#include "common/state/marks.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

void fill_tilted(Lab& lab, int top, int tilt) {
  const Size size = lab.world().size();
  for (int x = 0; x < size.width; ++x)
    lab.fill("water", {x, top + tilt * x / size.width, x + 1, size.height});
}

// The mean column of the cells that `counts`.
template <class Counts>
double middle_of(const World& world, Counts counts) {
  double sum = 0;
  int cells = 0;
  for_each_filled(world, [&](Index at) {
    if (!counts(world.cell(at))) return;
    sum += world.layout().point(at).x;
    ++cells;
  });
  return sum / cells;
}

void dye_red(Lab& lab, Rect rect) {
  for (Point p{0, rect.top}; p.y < rect.bottom; ++p.y) {
    for (p.x = rect.left; p.x < rect.right; ++p.x) {
      Cell cell = lab.world().cell(p);
      cell.state.life = 1 << stain_shift;
      lab.world().put(p, cell);
    }
  }
}

TEST(Currents, ASloshingPoolWritesATenthOfTheCellsThatKineticDoes) {
  const auto written_under = [](const Ruleset& rules) {
    Lab lab(World(rules, {256, 144}, 1));
    fill_tilted(lab, 50, 45);
    int cells = 0;
    for (int tick = 0; tick < 60; ++tick) {
      lab.world().writes().clear();
      lab.run(1);
      cells += lab.world().writes().cells().count();
    }
    EXPECT_GT(lab.top("water", 10), lab.top("water", 245)) << "it has swung over";
    return cells;
  };
  EXPECT_LT(written_under(latest_rules()) * 10, written_under(*rules_named("kinetic")));
}

TEST(Currents, ADropStirsNothingAndASplashOnlyWhatIsNearIt) {
  Lab lab(Size{1024, 300});
  lab.fill("water", {0, 100, 1024, 300});
  lab.fill("water", {500, 20, 501, 21});
  for (int tick = 0; tick < 60; ++tick) {
    lab.run(1);
    ASSERT_TRUE(lab.simulation().flow().asleep());
  }
  lab.fill("water", {494, 60, 506, 72});
  ASSERT_TRUE(lab.runs_until(30, [&] { return lab.simulation().flow().carries({500, 110}); }));
  lab.run(5);
  for (const Point far : {Point{200, 110}, Point{800, 110}, Point{500, 290}})
    EXPECT_FALSE(lab.simulation().flow().carries(far)) << far.x;
}

// Tanks of random liquids, grains and dye, side by side between walls one cell thick.
TEST(Currents, NoCellOrTagLeavesItsTankAndAllComesToRest) {
  constexpr std::array stuffs{"water",  "water", "oil",   "mercury",
                              "gravel", "honey", "empty", "wall"};
  for (uint32_t seed = 0; seed < seeds(6); ++seed) {
    Luck luck(scramble(seed + 1));
    Lab lab(Size{200, 110}, seed);
    World& world = lab.world();
    world.keep_tags();
    const int divide = luck.between(60, 140);
    for (int i = 0; i < 14; ++i) {
      const int left = luck.below(170);
      const int top = luck.below(80);
      const std::string_view name = stuffs[luck.below(stuffs.size())];
      const int right = left + luck.between(8, 30);
      world.tags().set_pen(i + 1);
      lab.fill(name, {left, top, right, top + (name == "wall" ? 1 : luck.between(8, 30))});
    }
    lab.fill("wall", {divide, 0, divide + 1, 110});
    const auto census = [&] {
      std::map<std::tuple<bool, Material, Tag>, int> counts;
      for_each_filled(world, [&](Index at) {
        ++counts[{world.layout().point(at).x < divide, world.material(at), world.tag(at)}];
      });
      return counts;
    };
    const auto before = census();
    for (int tick = 0; tick < 120; ++tick) {
      const Point from{luck.below(200), 90};
      if (tick % 10 == 0)
        lab.simulation().apply({}, Stir{14, from, from + Point{luck.between(-9, 9), -4}});
      lab.run(1);
    }
    ASSERT_EQ(census(), before) << "seed " << seed;
    ASSERT_TRUE(lab.settles(20'000)) << "seed " << seed << lab.text();
    EXPECT_EQ(lab.simulation().flow().checksum(), 0U) << "seed " << seed;
  }
}

// Thin walls that cross make compartments, with narrow corners that count as pipes.
TEST(Currents, NoCellCrossesWallsThatCrossEachOther) {
  // Few seeds put a pipe by a divided block, and 277 is one.
  for (uint32_t seed = 277; seed < 277 + seeds(20); ++seed) {
    Luck luck(scramble(seed + 1));
    Lab lab(Size{160, 110}, seed);
    World& world = lab.world();
    for (int i = 0; i < 5; ++i) {
      const int left = luck.below(110);
      const int top = luck.below(60);
      lab.fill("water", {left, top, left + 50, top + 40});
    }
    const int divide = luck.between(50, 110);
    const auto wall_at = [&](int y) { return divide + (y - 55) * 2 / 3; };
    for (int y = 0; y < 110; ++y) lab.fill("wall", {wall_at(y), y, wall_at(y) + 1, y + 1});
    for (int i = 0; i < 4; ++i) {
      const int x = divide + luck.between(-30, 30);
      const int top = luck.below(70);
      lab.fill("wall", {x, top, x + 1, top + 40});
    }
    const auto on_the_left = [&] {
      int cells = 0;
      for (int y = 0; y < world.size().height; ++y)
        cells += lab.count("water", {0, y, wall_at(y), y + 1});
      return cells;
    };
    const int before = on_the_left();
    lab.run(100);
    EXPECT_EQ(on_the_left(), before) << "seed " << seed;
  }
}

TEST(Currents, ALighterLiquidInOneArmOfAUComesToRestInBalance) {
  for (const auto& [light, heavy] : {std::pair("oil", "water"), {"water", "mercury"}}) {
    Lab lab(Size{160, 140});
    lab.fill(heavy, {0, 90, 160, 140});
    lab.fill("wall", {60, 30, 62, 125});
    lab.fill(light, {90, 20, 130, 60});
    ASSERT_TRUE(lab.settles(60 * ticks_per_second)) << light;
    EXPECT_LT(lab.top(heavy, 30), lab.top(heavy, 110) - 1) << light;
    EXPECT_GT(lab.top(heavy, 30), lab.top(light, 110)) << light;
  }
}

TEST(Currents, CarryHeatDyeAndSalt) {
  Lab lab(Size{300, 100});
  lab.fill("water", {0, 60, 300, 100});
  lab.fill("water", {0, 10, 70, 60});
  lab.fill("water", {80, 64, 92, 74}, 90);
  lab.fill("salt-water", {80, 88, 92, 98});
  dye_red(lab, {80, 76, 92, 86});
  lab.run(40);
  const Material brine = material_named("salt-water");
  EXPECT_GT(middle_of(lab.world(), [](Cell cell) { return cell.heat > from_celsius(30); }), 110);
  EXPECT_GT(middle_of(lab.world(), [](Cell cell) { return stain_of(cell.state) != 0; }), 110);
  EXPECT_GT(middle_of(lab.world(), [&](Cell cell) { return cell.material == brine; }), 110);
}

TEST(Currents, DyeDoesNotCrossAThinWallThatStandsInOnePool) {
  for (int x = 100; x < 104; ++x) {
    Lab lab(Size{200, 160});
    lab.fill("water", {0, 40, 200, 160});
    dye_red(lab, {70, 40, x, 70});
    lab.fill("wall", {x, 0, x + 1, 140});
    for (int tick = 0; tick < 12; ++tick) {
      lab.simulation().apply({}, Stir{10, {x + 4, 55}, {x + 12, 55}});
      lab.run(1);
    }
    for_each_filled(lab.world(), [&](Index at) {
      if (lab.world().layout().point(at).x > x) {
        ASSERT_EQ(stain_of(lab.world().state(at)), 0) << x;
      }
    });
  }
}

TEST(Currents, APoolThatIsSavedInMidWaveGoesOnAsItWould) {
  Lab lab(Size{200, 100});
  fill_tilted(lab, 30, 50);
  lab.run(20);
  Lab opened(World(lab.world()));
  ASSERT_EQ(opened.simulation().load_parts(lab.simulation().save_parts()), "");
  ASSERT_NE(opened.simulation().flow().checksum(), 0U);
  lab.run(100);
  opened.run(100);
  EXPECT_TRUE(same_cells(lab.world(), opened.world()));
}

TEST(Currents, WaterLetsGoOfACeilingAsADamDrains) {
  Lab lab(Size{400, 160});
  lab.fill("wall", {0, 0, 400, 30});
  lab.fill("water", {0, 30, 120, 160});
  lab.run(28);
  EXPECT_LT(lab.count("water", {0, 30, 400, 36}), 20);
}

TEST(Currents, WaterFallsDownAShaftIntoAClosedCellar) {
  Lab lab(Size{200, 300});
  lab.fill("wall", {0, 90, 88, 250});
  lab.fill("wall", {112, 90, 200, 250});
  lab.fill("water", {0, 20, 88, 90});
  lab.run(200);
  EXPECT_GT(lab.count("water", {0, 250, 200, 300}), lab.count("water") * 3 / 4);
}

TEST(Currents, AStreamRunsDownASlopeUnbroken) {
  Lab lab(Size{300, 200});
  for (int x = 0; x < 240; ++x) lab.fill("wall", {x, 60 + x / 3, x + 1, 200});
  lab.pour("water", {20, 45}, 8, 150);
  for (int x = 50; x < 230; ++x) EXPECT_GE(lab.count("water", {x, 0, x + 1, 200}), 2) << x;
}

TEST(Streaks, ShowACurrentAndLeaveNothingBehind) {
  Lab lab(Size{200, 100});
  fill_tilted(lab, 20, 60);
  Pixels pixels(lab.world());
  const auto unlike_a_still = [&](int top) {
    const Pixels still(lab.world());
    int cells = 0;
    for (Point p{0, top}; p.y < 100; ++p.y) {
      for (p.x = 0; p.x < 200; ++p.x) cells += int{pixels.at(p) != still.at(p)};
    }
    return cells;
  };
  const auto run = [&] {
    lab.run(1);
    pixels.update(lab.world(), lab.cells().changes().dirty(), &lab.simulation().flow());
  };
  for (int tick = 0; tick < 25; ++tick) run();
  EXPECT_GT(unlike_a_still(75), 50);
  for (int tick = 0; tick < 3600 && !lab.simulation().resting(); ++tick) run();
  EXPECT_EQ(unlike_a_still(0), 0);
}

TEST(Streaks, MakeALineOfAJet) {
  Lab lab(Size{300, 200});
  lab.fill("water", {0, 10, 100, 80});
  lab.fill("wall", {0, 80, 101, 81});
  lab.fill("wall", {100, 0, 101, 80});
  lab.fill("empty", {100, 70, 101, 72});
  Pixels pixels(lab.world());
  for (int tick = 0; tick < 30; ++tick) {
    lab.run(1);
    pixels.update(lab.world(), lab.cells().changes().dirty(), &lab.simulation().flow());
  }
  const Pixels sky(blank_world({300, 200}, 1));
  for (Point p{104, 0}; p.x < 200; ++p.x) {
    int wet = 0;
    for (p.y = 60; p.y < 190; ++p.y) wet += int{pixels.at(p) != sky.at(p)};
    EXPECT_GT(wet, 0) << p.x;
  }
}

}  // namespace
}  // namespace sandlot
