#include "common/state/rough_delta.hpp"

#include <gtest/gtest.h>

#include "common/engine/readings.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

template <class Visit>
void for_each_block_corner(Size size, Visit visit) {
  for (Point p; p.y < size.height; p.y += block_side) {
    for (p.x = 0; p.x < size.width; p.x += block_side) visit(p);
  }
}

Bytes rough_delta_of(const World& world) {
  RoughDeltaWriter out(world.layout());
  for_each_block_corner(world.size(), [&](Point p) {
    out.add(tile_at(p), p.x % strip_cells / block_side, RoughBlock(world, world.layout().index(p)));
  });
  return out.take();
}

TEST(RoughDelta, KeepsWhatEachBlockHoldsAndWhereItsSolidsAre) {
  for (uint32_t seed = 0; seed < seeds(30); ++seed) {
    RandomPlay play(seed);
    for (uint32_t tick = 0; tick < seed % 40; ++tick) play.advance();
    const World& world = play.world();
    const Ruleset& rules = world.rules();
    World rough(rules, world.size());
    ASSERT_EQ(apply_rough_delta(rough, rough_delta_of(world), MaterialMap(rules, rules)), "");
    for_each_block_corner(world.size(), [&](Point p) {
      const Rect block{p.x, p.y, p.x + block_side, p.y + block_side};
      const std::vector<int32_t> counts = count_materials(world, block);
      const auto is_there = [](int32_t cells) { return cells > 0; };
      // What lies beyond the world's edge is wall, and may need a layer.
      const int edges = block.within(world.size()) == block ? 0 : 1;
      if (std::count_if(counts.begin(), counts.end(), is_there) + edges > RoughBlock::max_layers)
        return;
      ASSERT_EQ(count_materials(rough, block), counts) << "seed " << seed;
      if (rules.is_solid(world.cell(p).material)) {
        ASSERT_EQ(rough.cell(p).material, world.cell(p).material) << "seed " << seed;
      }
    });
  }
}

TEST(RoughDelta, KeepsTheColoursOfAPictureAndTheEdgeOfWhatIsDamp) {
  const Ruleset& rules = latest_rules();
  const auto tinted = std::find_if(rules.materials().begin(), rules.materials().end(),
                                   [&](Material m) { return rules.spec(m).look == Look::tinted; });
  World world(rules, {8, 4});
  for (Point p; p.y < 4; ++p.y) {
    const auto row = static_cast<uint8_t>(p.y);
    for (p.x = 0; p.x < 4; ++p.x) {
      world.put(p, {*tinted, {.shade = row, .life = static_cast<uint8_t>(row * 40)}});
      world.put(p + Point{4, 0}, {material::sand, {.life = static_cast<uint8_t>(p.x > p.y)}});
    }
  }
  World rough(rules, world.size());
  ASSERT_EQ(apply_rough_delta(rough, rough_delta_of(world), MaterialMap(rules, rules)), "");
  for (Point p; p.y < 4; ++p.y) {
    for (p.x = 0; p.x < 8; ++p.x) {
      EXPECT_EQ(rough.cell(p).state.life, world.cell(p).state.life);
      EXPECT_TRUE(p.x >= 4 || rough.cell(p) == world.cell(p));
    }
  }
}

TEST(RoughDelta, GivesAnEvenTemperatureToWithinAFewPercent) {
  for (const int celsius : {min_celsius, -20, room_celsius, 99, 1200, max_celsius}) {
    World world(latest_rules(), {4, 4});
    for (Point p; p.y < 4; ++p.y) {
      for (p.x = 0; p.x < 4; ++p.x) world.put(p, {material::glass, {}, from_celsius(celsius)});
    }
    World rough(latest_rules(), world.size());
    const MaterialMap map(latest_rules(), latest_rules());
    ASSERT_EQ(apply_rough_delta(rough, rough_delta_of(world), map), "");
    EXPECT_NEAR(to_celsius(rough.cell(Point{}).heat), celsius, std::abs(celsius) * 0.04 + 2);
  }
}

TEST(RoughDelta, ThatIsDamagedStaysInsideTheWorld) {
  for (uint32_t seed = 0; seed < seeds(200); ++seed) {
    Random random(seed);
    World world = random_world(random, random_palette(random));
    Bytes delta = rough_delta_of(world);
    for (int i = 0; i < 3; ++i) {
      const int at = random.below(static_cast<int>(delta.size()));
      delta[at] = static_cast<uint8_t>(random.below(256));
    }
    (void)apply_rough_delta(world, delta, MaterialMap(world.rules(), world.rules()));
    int cells = 0;
    for (const Material material : world.rules().materials()) cells += world.count(material);
    ASSERT_EQ(cells, world.size().width * world.size().height);
    ASSERT_EQ(
        world.count(Material::empty) +
            [&] {
              int filled = 0;
              for_each_filled(world, [&](Index) { ++filled; });
              return filled;
            }(),
        cells);
  }
}

}  // namespace
}  // namespace sandlot
