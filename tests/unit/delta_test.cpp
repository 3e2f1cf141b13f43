#include "common/state/delta.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "common/render/pixels.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random_play.hpp"

namespace sandlot {
namespace {

Cell any_cell(Random& random) {
  Cell cell{.material = random.pick(latest_rules().materials())};
  if (random.one_in(2)) {
    cell.heat =
        static_cast<Heat>(random.between(from_celsius(min_celsius), from_celsius(max_celsius)));
  }
  if (cell.material == Material::empty) return cell;
  cell.state.shade = static_cast<uint8_t>(random.below(shades));
  cell.state.fall = clamp_speed(random.between(-max_speed, max_speed));
  cell.state.drift = clamp_speed(random.between(-max_speed, max_speed));
  cell.state.life = static_cast<uint8_t>(random.below(256));
  return cell;
}

RC_GTEST_PROP(Delta, OfAnyChangesGivesTheExactWorld, (uint32_t seed, uint16_t changes)) {
  Random random(seed);
  World sender = random_world(random, random_palette(random));
  World receiver = sender;
  sender.writes().clear();
  for (int i = 0; i < changes; ++i) {
    const Point at = random.point(sender.size());
    sender.put(at, any_cell(random));
  }
  RC_ASSERT(apply_delta(receiver, encode_cells(sender, sender.writes().cells())).empty());
  RC_ASSERT(static_cast<bool>(same_cells(sender, receiver)));
}

RC_GTEST_PROP(Delta, OfDirtyCellsFollowsAWorldInMotionAndSoDoItsPixels, (uint32_t seed)) {
  RandomPlay play(seed);
  Cells cells(blank_world(play.world().size()));
  World& receiver = cells.world();
  Pixels pixels(receiver);
  for (int frame = 0; frame < 20; ++frame) {
    for (int tick = 0; tick < frame % 5; ++tick) play.advance();
    Bitmap& dirty = play.simulation().cells().changes().dirty();
    RC_ASSERT(apply_delta(receiver, encode_cells(play.world(), dirty)).empty());
    dirty.clear();
    RC_ASSERT(static_cast<bool>(same_cells(play.world(), receiver)));
    pixels.update(receiver, cells.changes().dirty());
  }
  const Pixels fresh(play.world());
  RC_ASSERT(std::equal(fresh.data().begin(), fresh.data().end(), pixels.data().begin()));
}

RC_GTEST_PROP(Delta, ThatIsDamagedIsRefusedWholeOrStaysInsideTheWorld, (uint32_t seed)) {
  RandomPlay play(seed);
  Bytes delta = encode_cells(play.world(), play.world().writes().cells());
  Random random(seed);
  if (random.one_in(3)) {
    delta.resize(1 + random.below(static_cast<int>(std::min<size_t>(delta.size(), 60'000))));
  }
  const int place = random.below(static_cast<int>(std::min<size_t>(delta.size(), 400)));
  delta[place] ^= random.between(1, 255);

  Lab receiver(play.world().size());
  const auto [width, height] = play.world().size();
  if (!apply_delta(receiver.world(), delta).empty())
    RC_ASSERT(receiver.cells().changes().revision() == 0U);
  RC_ASSERT(receiver.count("wall") == receiver.count("wall", {0, 0, width, height}));
  RC_ASSERT(receiver.count("empty") == receiver.count("empty", {0, 0, width, height}));
}

TEST(Delta, BytesAreAsDocumented) {
  World world(latest_rules(), {70, 3});
  world.put(Point{65, 1}, {material::sand, {.shade = 5, .fall = 2}, 0});
  const auto sand = static_cast<uint8_t>(material::sand);
  EXPECT_EQ(encode_cells(world, world.writes().cells()),
            (Bytes{1, 3, 0x01, 0x02, sand, 0x03, 5, 2}));
}

TEST(Delta, ThatReachesIntoThePaddingIsRefused) {
  World world(latest_rules(), {70, 3});
  EXPECT_EQ(apply_delta(world, Bytes{1, 1, 0x01, 0x40, 0, 0}), "a cell is outside the world");
  EXPECT_EQ(apply_delta(world, Bytes{1, 6, 0x01, 0x01, 0, 0}), "a cell is outside the world");
}

}  // namespace
}  // namespace sandlot
