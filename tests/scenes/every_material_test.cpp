// What must hold for every material: walls hold it, no side is favoured, and it comes to rest.
#include "common/scene/starters.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

// The second is a diamond, whose cells touch only at their corners.
TEST(EveryMaterial, NothingLeavesASealedWallOneCellThick) {
  constexpr int side = 71;
  constexpr int reach = 28;
  for (uint32_t seed = 0; seed < seeds(150); ++seed) {
    const auto distance = [&](Point p) {
      const Point by{std::abs(p.x - side / 2), std::abs(p.y - side / 2)};
      return seed % 2 == 0 ? std::max(by.x, by.y) : by.x + by.y;
    };
    Random random(seed);
    std::vector<Material> palette = random_palette(random);
    palette.push_back(material_named(random.pick(std::array{"tnt", "acid", "lava", "battery"})));
    World world(latest_rules(), {side, side}, seed);
    scatter_blocks(world, {0, 0, side, side}, palette, random);
    // Whatever is outside would show a leak of heat, a spark, a flame or a blast.
    const Material outside = material_named(random.pick(std::array{"empty", "wire", "tnt"}));
    const auto for_each_beyond = [&](int least, auto visit) {
      for (Point p; p.y < side; ++p.y) {
        for (p.x = 0; p.x < side; ++p.x) {
          if (distance(p) >= least) visit(p, Cell{distance(p) == reach ? material::wall : outside});
        }
      }
    };
    for_each_beyond(reach, [&](Point p, Cell cell) { world.put(p, cell); });

    Lab lab(world);
    for (int round = 0; round < 60; ++round) {
      lab.run(4);
      int changed = 0;
      for_each_beyond(reach, [&](Point p, Cell cell) { changed += lab.world().cell(p) != cell; });
      ASSERT_EQ(changed, 0) << "seed " << seed << lab.text();
    }
  }
}

// A scene that is its own mirror image should end with as much on the left as on the right.
TEST(EveryMaterial, NoDirectionIsFavoured) {
  constexpr Size size{96, 48};
  const auto lean = [&](Lab& lab) {
    double moment = 0;
    for (Point p; p.y < size.height; ++p.y) {
      for (p.x = 0; p.x < size.width; ++p.x) {
        const int id = id_of(lab.world().cell(p).material);
        moment += (id == 0 ? 0 : 1 + id % 3) * (2 * p.x + 1 - size.width);
      }
    }
    return moment;
  };
  for (const Material material : latest_rules().materials()) {
    if (spec(material).makes && spec(material).switched) continue;  // it is made to face one way
    const int runs = static_cast<int>(seeds(24));
    double sum = 0;
    double sum_of_squares = 0;
    for (int run = 0; run < runs; ++run) {
      Lab lab(size, run);
      lab.fill(std::array{"water", "mud", "wood"}[run % 3], {0, 42, 96, 48});
      lab.fill(spec(material).name, {42, 30, 54, 42});
      if (run % 2 == 0) lab.fill("fire", {46, 28, 50, 30});
      lab.run(60);
      sum += lean(lab);
      sum_of_squares += lean(lab) * lean(lab);
    }
    // Within 3.5 standard errors of none.
    EXPECT_LE(sum * sum, 3.5 * 3.5 * sum_of_squares) << spec(material).name;
  }
}

TEST(EveryMaterial, ComesToRestWhenLeftAlone) {
  for (const Material material : latest_rules().materials()) {
    Lab lab(Size{40, 40});
    lab.fill(spec(material).name, {14, 10, 26, 20});
    EXPECT_TRUE(lab.settles(60'000)) << spec(material).name;
  }
}

TEST(EveryMaterial, HasItsOwnNameAndSymbolAndADescription) {
  EXPECT_GE(std::count_if(latest_rules().materials().begin(), latest_rules().materials().end(),
                          [](Material m) { return spec(m).in_palette; }),
            110);
  for (const Material a : latest_rules().materials()) {
    EXPECT_TRUE(spec(a).description.ends_with('.')) << spec(a).name;
    for (const Material b : latest_rules().materials()) {
      EXPECT_TRUE(a == b || (spec(a).name != spec(b).name &&
                             (spec(a).symbol != spec(b).symbol || spec(a).symbol == 0)))
          << spec(a).name << " and " << spec(b).name;
    }
  }
}

TEST(Starters, EachMovesByItselfAndTheSameUnderBothSteppers) {
  EXPECT_GE(starters().size(), 6U);
  for (const Starter& starter : starters()) {
    const Snapshot snapshot = starter_snapshot(latest_rules(), starter, 1);
    const World& start = snapshot.world;
    Simulation fast = simulation_of(snapshot);
    Simulation reference = simulation_of(snapshot, StepperKind::reference);
    for (int tick = 0; tick < 20; ++tick) {
      fast.advance();
      reference.advance();
    }
    EXPECT_TRUE(same_cells(fast.world(), reference.world())) << starter.name;
    EXPECT_FALSE(same_cells(fast.world(), start)) << starter.name;
  }
}

TEST(Starters, HaveAllTheirMaterialsInARoomOfAnotherSize) {
  for (const Starter& starter : starters()) {
    const World usual = starter_snapshot(latest_rules(), starter, 1).world;
    for (const Size size : {Size{512, 288}, Size{384, 640}, Size{1100, 600}}) {
      const World world = starter_snapshot(latest_rules(), starter, 1, size).world;
      for (const Material material : latest_rules().materials()) {
        if (material == material_named("fish")) continue;  // a few, by chance
        EXPECT_EQ(world.count(material) > 0, usual.count(material) > 0)
            << starter.name << " at " << size.width << ": " << spec(material).name;
      }
    }
    for (const Size size : {Size{64, 64}, Size{2048, 64}, Size{64, 1152}}) {
      EXPECT_FALSE(starter_snapshot(latest_rules(), starter, 1, size).world.is_empty())
          << starter.name;
    }
  }
}

TEST(Starters, ASmallHourglassRunsAndDoesNotLeak) {
  for (const Size size : {Size{512, 288}, Size{384, 640}, Size{200, 120}}) {
    Lab lab(starter_snapshot(latest_rules(), *find_starter("hourglass"), 1, size).world);
    const Rect glass = lab.bounds("sand");
    lab.run(600);
    EXPECT_GT(lab.bounds("sand").bottom, size.height - 10);
    EXPECT_GE(lab.bounds("sand").left, glass.left - size.width / 50);
    EXPECT_LE(lab.bounds("sand").right, glass.right + size.width / 50);
  }
}

}  // namespace
}  // namespace sandlot
