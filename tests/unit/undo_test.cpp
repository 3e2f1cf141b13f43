#include <gtest/gtest.h>

#include "common/brush/clip.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/seeds.hpp"
#include "tests/support/undo_table.hpp"

namespace sandlot::undo_tests {
namespace {

TEST(Undo, FindsMyGrainsInAMixedPileAndLeavesYours) {
  Table table;
  table.hold(me, "sand", {46, 5});
  table.hold(you, "sand", {50, 5});
  table.run(60);
  table.act(me, Lift{});
  table.act(you, Lift{});
  table.run(300);
  const int mine = table.cells_of(me);
  const int yours = table.cells_of(you);
  ASSERT_GT(std::min(mine, yours), 100);
  ASSERT_EQ(table.count("sand"), mine + yours);

  table.act(me, Undo{});
  EXPECT_EQ(table.count("sand"), yours);
  EXPECT_EQ(table.cells_of(you), yours);

  table.run(300);  // yours settle into the gaps
  table.act(me, Redo{});
  EXPECT_EQ(table.cells_of(me), mine);
  EXPECT_EQ(table.cells_of(you), yours);
  EXPECT_TRUE(table.client_agrees());
}

TEST(Undo, PutsBackTheWallThatIErasedWhereThePlaceIsFree) {
  Table table;
  table.box(you, "wall", {10, 10}, {19, 19});
  table.box(me, "empty", {10, 10}, {19, 14});
  table.box(you, "wood", {10, 10}, {19, 10});
  table.act(me, Undo{});
  EXPECT_EQ(table.count("wall"), 90);
  EXPECT_EQ(table.count("wood"), 10);
  EXPECT_EQ(table.cells_of(you), 100);

  table.act(me, Redo{});
  EXPECT_EQ(table.count("wall"), 50);
  EXPECT_EQ(table.count("wood"), 10);
}

TEST(Undo, DoesNotBringBackWhatYouHaveUndoneSince) {
  Table table;
  table.box(you, "wall", {10, 10}, {19, 19});
  table.box(me, "empty", {10, 10}, {19, 14});
  table.act(you, Undo{});
  table.act(me, Undo{});
  EXPECT_TRUE(table.world().is_empty());
}

TEST(Undo, TakesWhatMyCellsHaveTurnedIntoOrGivenOff) {
  Table table;
  table.box(you, "mud", {0, 58}, {30, 63});
  table.box(you, "wall", {31, 40}, {31, 63});
  const int yours = table.cells_of(you);
  table.box(me, "seed", {5, 50}, {25, 55});
  table.run(400);
  ASSERT_GT(table.count("plant"), 0);
  table.box(me, "cloner", {60, 10}, {62, 10});
  table.box(me, "oil", {61, 9}, {61, 9});
  table.run(50);
  ASSERT_GT(table.count("oil"), 10);
  for (int i = 0; i < 3; ++i) table.act(me, Undo{});
  EXPECT_EQ(table.count("plant") + table.count("flower") + table.count("oil"), 0);
  EXPECT_EQ(table.cells_of(you), yours);
  EXPECT_EQ(table.cells_of(0), 0);
}

TEST(Undo, GoesBackFiftyStepsAndANewStepEndsTheRedos) {
  Table table;
  for (int x = 0; x < 60; ++x) table.box(me, "wall", {x, 0}, {x, 0});
  for (int i = 0; i < 60; ++i) table.act(me, Undo{});
  EXPECT_EQ(table.count("wall"), 10);
  for (int i = 0; i < 20; ++i) table.act(me, Redo{});
  EXPECT_EQ(table.count("wall"), 30);
  EXPECT_EQ(table.undo_depth_of(me), (UndoDepth{20, 30}));
  table.box(me, "wood", {0, 9}, {0, 9});
  EXPECT_EQ(table.undo_depth_of(me), (UndoDepth{21, 0}));
}

TEST(Undo, AShapeThatPaintedNothingIsAStepOfItsOwn) {
  Table table;
  table.box(me, "wall", {0, 0}, {9, 9});
  table.box(me, "sand", {2, 2}, {5, 5});
  table.act(me, Undo{});
  EXPECT_EQ(table.count("wall"), 100);
  table.act(me, Undo{});
  EXPECT_EQ(table.count("wall"), 0);
}

TEST(Undo, BringsBackGrainsThatIErasedOrCoveredAfterTheirPileHasSlumped) {
  for (const std::string_view tool : {"empty", "wall"}) {
    Table table;
    table.box(you, "sand", {30, 20}, {65, 63});
    table.run(300);
    const int sand = table.count("sand");
    table.box(me, tool, {35, 50}, {60, 60});
    const int rest = table.count("sand");
    ASSERT_LT(rest, sand - 200);
    for (int round = 0; round < 2; ++round) {
      table.run(200);
      table.act(me, Undo{});
      EXPECT_EQ(table.count("sand"), sand);
      EXPECT_EQ(table.cells_of(you), sand);
      table.run(200);
      table.act(me, Redo{});
      EXPECT_EQ(table.count("sand"), rest);
    }
    EXPECT_TRUE(table.client_agrees());
  }
}

TEST(Undo, ClosesAHoleThatHoldsWaterAndLosesNone) {
  Table table;
  table.box(you, "wall", {40, 10}, {45, 63});
  table.box(you, "water", {0, 30}, {39, 63});
  const int walls = table.count("wall");
  const int water = table.count("water");
  table.box(me, "empty", {40, 58}, {45, 63});
  table.run(400);
  ASSERT_EQ(table.world().cell(Point{42, 62}).material, material_named("water"));
  table.act(me, Undo{});
  EXPECT_EQ(table.count("wall"), walls);
  EXPECT_EQ(table.count("water"), water);
}

TEST(Undo, TakesMySaltOutOfYourPondOrYourPondOffMySalt) {
  for (const int who : {me, you}) {
    Table table;
    table.box(you, "water", {0, 44}, {95, 63});
    table.box(me, "salt", {30, 30}, {59, 39});
    table.run(600);
    const int brine = table.count("salt-water");
    const int salt = table.count("salt");
    ASSERT_LT(salt, 200);
    table.reload();
    table.act(who, Undo{});
    EXPECT_EQ(table.count("salt-water"), 0);
    EXPECT_EQ(table.count("water"), who == me ? 96 * 20 : 0);
    EXPECT_EQ(table.count("salt"), who == me ? 0 : 300);
    table.run(100);
    table.reload();
    table.act(who, Redo{});
    EXPECT_EQ(table.count("salt-water"), brine);
    EXPECT_EQ(table.count("water"), 96 * 20 - brine);
    EXPECT_EQ(table.count("salt"), salt);
    EXPECT_TRUE(table.client_agrees());
  }
}

TEST(Undo, CoolsWhatIHeatedThoughTheHeatHasSpread) {
  for (const Action action : {Action::heat, Action::cool}) {
    Table table;
    table.box(you, "iron", {0, 30}, {95, 35});
    const World before = table.world();
    table.act(me, Stroke{{Material::empty, 4, action}, {48, 32}, {48, 32}});
    table.run(30);
    table.act(me, Lift{});
    table.run(120);
    ASSERT_NE(table.world().cell(Point{56, 32}).heat, 0);
    table.reload();
    table.act(me, Undo{});
    for_each_filled(before, [&](Index at) { ASSERT_EQ(table.world().cell(at), before.cell(at)); });
    EXPECT_EQ(table.cells_of(you), 96 * 6);
  }
}

TEST(Undo, FreezesAgainTheIceThatIMelted) {
  Table table;
  table.box(you, "ice", {44, 30}, {51, 37});
  table.act(me, Stroke{{Material::empty, 9, Action::heat}, {48, 34}, {48, 34}});
  while (table.count("ice") > 0) table.run(1);
  table.act(me, Lift{});
  table.run(100);
  table.act(me, Undo{});
  EXPECT_EQ(table.count("ice"), 64);
  EXPECT_EQ(table.cells_of(you), 64);
  table.act(me, Redo{});
  EXPECT_EQ(table.count("ice"), 0);
}

TEST(Undo, ForgetsTheOldestStepsOfWhoeverKeepsMost) {
  Table table({400, 300});
  table.box(you, "wall", {0, 0}, {9, 0});
  table.box(you, "empty", {0, 0}, {4, 0});
  for (int i = 0; i < 20; ++i) table.box(me, i % 2 == 0 ? "stone" : "empty", {0, 1}, {399, 299});
  EXPECT_LT(table.undo_depth_of(me).undo, 20);
  table.act(me, Undo{});
  EXPECT_EQ(table.count("stone"), 400 * 299);
  table.act(you, Undo{});
  EXPECT_EQ(table.count("wall"), 10);
}

TEST(Undo, TakesAFillOrAPasteOfManyPiecesAsOneStep) {
  Table table({200, 100});
  table.box(you, "wood", {0, 0}, {149, 69});
  const World before = table.world();
  table.act(me, Shape{Figure::fill, false, {material::wall}, {}, {3, 3}});
  const std::vector<Paste> pieces =
      pastes_of(clip_of(table.world(), {0, 0, 150, 70}), {40, 20}, before.size());
  ASSERT_GT(pieces.size(), 4U);
  table.act(me, Undo{});
  EXPECT_TRUE(same_cells(table.world(), before));
  for (const Paste& piece : pieces) table.act(me, piece);
  table.act(me, Undo{});
  EXPECT_TRUE(same_cells(table.world(), before));
}

TEST(Undo, RemovingAVandalsWorkGoesPastFiftySteps) {
  Table table;
  table.box(you, "wall", {0, 40}, {95, 44});
  const World before = table.world();
  for (int x = 0; x < 90; ++x) table.box(me, "water", {x, 0}, {x, 9});
  table.box(me, "empty", {40, 40}, {50, 44});
  table.run(200);
  table.act(me, Retract{});
  EXPECT_TRUE(same_cells(table.world(), before));
  EXPECT_EQ(table.undo_depth_of(me), UndoDepth{});
}

TEST(Undo, NeverTakesAnothersCellAndTagsChangeNoRule) {
  for (uint32_t seed = 0; seed < seeds(25); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const std::vector<Material> palette = random_palette(random);
    Table table;
    for (int turn = 0; turn < 60; ++turn) {
      const int who = random.between(me, you);
      const Point from = random.point(table.world().size());
      const Material material = random.pick(palette);
      if (random.one_in(3)) {
        const int others = table.cells_of(me + you - who);
        table.act(who, Undo{});
        ASSERT_GE(table.cells_of(me + you - who), others);
      } else if (random.one_in(5)) {
        table.act(who, Redo{});
      } else {
        table.act(who, Stroke{{material, 4}, from, random.point(table.world().size())});
        table.run(random.below(5));
        table.act(who, Lift{});
      }
      table.run(random.below(12));
      ASSERT_TRUE(table.client_agrees());
      ASSERT_EQ(table.cells_of(0), 0) << "a cell has no maker";
    }
  }
}

}  // namespace
}  // namespace sandlot::undo_tests
