// Undo of the tools that make no cells, and of what is loose.
#include <gtest/gtest.h>

#include "tests/support/undo_table.hpp"

namespace sandlot::undo_tests {
namespace {

// Drags Heat or Cool from one cell to another and back, for two and a half seconds.
void rub(Table& table, Action action, Point from, Point to) {
  Point last = from;
  for (int tick = 0; tick < 150; ++tick) {
    const int part = 75 - std::abs(75 - tick);
    const Point at = from + Point{(to.x - from.x) * part / 75, (to.y - from.y) * part / 75};
    table.act(me, Stroke{{Material::empty, 8, action}, std::exchange(last, at), at});
    table.run(1);
  }
  table.act(me, Lift{});
}

LooseShape loose_box(std::string_view name, Point from, Point to) {
  return {{Figure::box, false, {material_named(name)}, from, to}};
}

TEST(UndoTools, CoolLeavesNoIceAndLosesNoWater) {
  for (const Point to : {Point{30, 40}, Point{70, 40}, Point{60, 56}}) {
    for (const int wait : {0, 60}) {
      SCOPED_TRACE(std::to_string(to.x) + ", after " + std::to_string(wait));
      Table table;
      table.box(you, "water", {0, 36}, {95, 63});
      rub(table, Action::cool, {30, 40}, to);
      table.run(wait);
      const int ice = table.count("ice");
      ASSERT_GT(ice, 100);
      table.reload();
      table.act(me, Undo{});
      EXPECT_EQ(table.count("water"), 96 * 28);
      table.reload();
      table.act(me, Redo{});
      EXPECT_EQ(table.count("ice"), ice);
      EXPECT_EQ(table.count("water"), 96 * 28 - ice);
      table.act(me, Undo{});
      table.run(200);
      EXPECT_EQ(table.count("water"), 96 * 28);
      EXPECT_EQ(table.cells_of(you), 96 * 28);
      EXPECT_TRUE(table.client_agrees());
    }
  }
}

TEST(UndoTools, HeatLeavesNothingThatItMade) {
  for (const auto& [name, made] : {std::pair("sand", "glass"),
                                   {"water", "steam"},
                                   {"stone", "lava"},
                                   {"salt-water", "steam"}}) {
    for (const Point to : {Point{40, 40}, Point{46, 42}}) {
      SCOPED_TRACE(name + std::to_string(to.x));
      Table table;
      table.box(you, name, {0, 36}, {95, 63});
      rub(table, Action::heat, {40, 40}, to);
      table.run(30);
      ASSERT_GT(table.count(made), 0);
      table.act(me, Undo{});
      table.run(200);
      EXPECT_EQ(table.count(name), 96 * 28);
      EXPECT_EQ(table.count("empty"), 96 * 36);
    }
  }
}

TEST(UndoTools, CoolLeavesTheIceThatYourCoolerMakesBesideIt) {
  Table table;
  table.box(you, "water", {0, 36}, {95, 63});
  table.act(me, Shape{Figure::box, false, {Material::empty, 0, Action::cool}, {20, 36}, {24, 40}});
  table.box(you, "cooler", {30, 36}, {60, 40});
  table.run(300);
  const int ice = table.count("ice");
  ASSERT_GT(ice, 100);
  table.act(me, Undo{});
  EXPECT_GE(table.count("ice"), ice - 50);
}

TEST(UndoTools, HeatOnACrateIsTakenBackWhereverTheCrateHasGone) {
  Table table;
  table.act(you, loose_box("iron", {40, 5}, {49, 14}));
  table.act(me, Shape{Figure::box, false, {Material::empty, 0, Action::heat}, {40, 5}, {44, 14}});
  table.run(100);
  table.act(me, Undo{});
  ASSERT_EQ(table.pieces().size(), 1U);
  EXPECT_EQ(table.count("iron"), 100);
  for (const Index at : *table.pieces()[0].places)
    EXPECT_LT(to_celsius(table.world().heat(at)), 30);
}

TEST(UndoTools, TheHandsWorkIsTakenBackAndThePlankStays) {
  for (const auto& [handling, mount] : {std::pair(Handling::loosen, Mount::none),
                                        {Handling::pin, Mount::pin},
                                        {Handling::motor, Mount::clockwise_motor}}) {
    Table table;
    table.box(you, "wood", {30, 20}, {65, 24});
    const World drawn = table.world();
    table.act(me, Handle{handling, {40, 22}});
    for (int round = 0; round < 2; ++round) {
      table.run(25);
      const World moved = table.world();
      ASSERT_FALSE(same_cells(moved, drawn));
      table.reload();
      table.act(me, Undo{});
      table.run(25);
      EXPECT_TRUE(same_cells(table.world(), drawn));
      EXPECT_TRUE(table.pieces().empty());
      table.reload();
      table.act(me, Redo{});
      EXPECT_TRUE(same_cells(table.world(), moved));
      ASSERT_EQ(table.pieces().size(), 1U);
      EXPECT_EQ(table.pieces()[0].mount, mount);
    }
    EXPECT_TRUE(table.client_agrees());
  }
}

TEST(UndoTools, EachUseOfTheHandOnAPieceIsAStep) {
  Table table;
  table.box(me, "wood", {38, 20}, {58, 24});
  std::vector<Mount> mounts;
  for (const Handling handling :
       {Handling::pin, Handling::motor, Handling::motor, Handling::loosen}) {
    if (!table.pieces().empty()) mounts.push_back(table.pieces()[0].mount);
    table.act(me, Handle{handling, {48, 22}});
    table.run(40);
  }
  for (; !mounts.empty(); mounts.pop_back()) {
    table.act(me, Undo{});
    table.run(20);
    ASSERT_EQ(table.pieces().size(), 1U);
    EXPECT_EQ(table.pieces()[0].mount, mounts.back());
    EXPECT_EQ(table.pieces()[0].laid.origin, (Point{48, 22}));
  }
  EXPECT_EQ(table.count("motor"), 0);
  table.act(me, Undo{});
  EXPECT_EQ(table.count("wood"), 105);
  EXPECT_TRUE(table.client_agrees());
}

TEST(UndoTools, ACrateThatWasDraggedGoesBackUnlessItsPlaceIsTaken) {
  for (const bool taken : {false, true}) {
    Table table;
    table.act(you, loose_box("wood", {10, 54}, {19, 63}));
    table.run(80);
    table.act(me, Handle{Handling::grab, {14, 58}});
    table.act(me, Handle{Handling::grab, {70, 50}});
    table.run(90);
    table.act(me, Handle{Handling::let_go, {}});
    table.run(90);
    if (taken) table.box(you, "wall", {12, 60}, {16, 63});
    table.act(me, Undo{});
    table.run(60);
    EXPECT_EQ(table.count("wood"), 100);
    ASSERT_EQ(table.pieces().size(), 1U);
    EXPECT_EQ(table.pieces()[0].size(), 100U);
    EXPECT_NEAR(table.pieces()[0].laid.origin.x, taken ? 70 : 15, taken ? 15 : 1);
    EXPECT_TRUE(table.client_agrees());
  }
}

TEST(UndoTools, GlassThatWasSetLooseAndShatteredIsWholeAgain) {
  Table table({96, 200});
  table.box(you, "glass", {30, 5}, {65, 14});
  const World drawn = table.world();
  table.act(me, Handle{Handling::loosen, {40, 8}});
  table.run(200);
  ASSERT_GT(table.count("sand"), 0);
  table.act(me, Undo{});
  EXPECT_TRUE(same_cells(table.world(), drawn));
  EXPECT_TRUE(table.pieces().empty());
}

TEST(UndoTools, ALooseCrateLeavesTheShelfThatItTouchesAndIsLooseAfterARedo) {
  Table table;
  table.box(you, "wood", {20, 30}, {75, 33});
  const World shelf = table.world();
  table.act(me, loose_box("wood", {40, 20}, {49, 31}));
  table.run(100);
  EXPECT_EQ(table.undo_depth_of(me).undo, 1);
  table.act(me, Undo{});
  EXPECT_TRUE(same_cells(table.world(), shelf));
  EXPECT_TRUE(table.pieces().empty());
  table.act(you, Undo{});
  table.act(me, Redo{});
  table.run(100);
  EXPECT_EQ(table.world().cell(Point{45, 60}).material, material::wood);
  EXPECT_TRUE(table.client_agrees());
}

TEST(UndoTools, WhatIsErasedOfATurningWheelGoesBackIntoIt) {
  for (const int radius : {3, 30}) {
    Table table;
    table.box(you, "wood", {33, 30}, {63, 34});
    table.act(you, Handle{Handling::motor, {48, 32}});
    table.act(me, Stroke{{Material::empty, radius}, {62, 32}, {62, 32}});
    table.run(10);
    table.act(me, Lift{});
    table.run(50);
    ASSERT_LT(table.count("wood"), 140);
    table.act(me, Undo{});
    table.run(20);
    ASSERT_EQ(table.pieces().size(), 1U);
    EXPECT_EQ(table.pieces()[0].size(), 155U);
    EXPECT_EQ(table.pieces()[0].mount, Mount::clockwise_motor);
    EXPECT_TRUE(table.client_agrees());
  }
}

TEST(UndoTools, ASignIsPutUpChangedMovedAndTakenDownInSteps) {
  Table table;
  std::vector<std::vector<Sign>> states{{}};
  for (const Command& command : std::vector<Command>{PutSign{{{5, 5}, SignKind::text, "one"}},
                                                     PutSign{{{5, 5}, SignKind::clock, "two"}},
                                                     MoveSign{{5, 5}, {9, 9}}, PutSign{{{9, 9}}}}) {
    table.act(me, command);
    states.push_back(table.signs());
  }
  table.reload();
  for (int step = 3; step >= 0; --step) {
    table.act(me, Undo{});
    EXPECT_EQ(table.signs(), states[step]);
  }
  for (int step = 1; step <= 3; ++step) {
    table.act(me, Redo{});
    EXPECT_EQ(table.signs(), states[step]);
  }
  table.act(you, PutSign{{{9, 9}, SignKind::text, "yours"}});
  table.act(me, Undo{});
  ASSERT_EQ(table.signs().size(), 1U);
  EXPECT_EQ(table.signs()[0].text, "yours");
  EXPECT_TRUE(table.client_agrees());
}

TEST(UndoTools, AStirOrAGustIsOneStepAndItsUndoStillsIt) {
  Table table;
  table.box(me, "water", {0, 40}, {95, 63});
  table.run(100);
  const World still = table.world();
  for (int x = 20; x < 50; x += 5) table.act(me, Stir{6, {x, 50}, {x + 5, 50}});
  for (int x = 20; x < 50; x += 5) table.act(me, Blow{8, {x, 20}, {x + 5, 20}});
  ASSERT_NE(table.air().velocity({30, 20}), Point{});
  table.act(me, Undo{});
  EXPECT_EQ(table.air().velocity({30, 20}), Point{});
  table.act(me, Undo{});
  EXPECT_TRUE(same_cells(table.world(), still));
  EXPECT_EQ(table.undo_depth_of(me), (UndoDepth{1, 2}));
  EXPECT_TRUE(table.client_agrees());
}

TEST(UndoTools, ABrushThatIsHeldThroughAPinIsAStepOfItsOwn) {
  Table table;
  table.box(you, "iron", {10, 10}, {30, 14});
  table.box(you, "iron", {60, 50}, {80, 63});
  table.act(me, Stroke{{Material::empty, 4, Action::heat}, {20, 40}, {20, 40}});
  table.act(me, Handle{Handling::pin, {20, 12}});
  table.act(me, Stroke{{Material::empty, 4, Action::heat}, {20, 40}, {70, 55}});
  table.run(3);
  table.reload();
  EXPECT_EQ(table.undo_depth_of(me), (UndoDepth{3, 0}));
}

TEST(UndoTools, UndoOfAStirStillsTheCurrentThatItMade) {
  Table table;
  table.box(me, "water", {0, 30}, {95, 63});
  for (int x = 20; x < 50; x += 5) {
    table.act(me, Stir{8, {x, 45}, {x + 5, 45}});
    table.run(1);
  }
  ASSERT_NE(table.flow().velocity({44, 45}), Point{});
  table.act(me, Undo{});
  EXPECT_EQ(table.flow().velocity({44, 45}), Point{});
  EXPECT_TRUE(table.client_agrees());
}

TEST(UndoTools, ACancelledStrokeLeavesTheRedosAndEndsNoOtherStep) {
  Table table;
  table.box(me, "wall", {0, 0}, {9, 0});
  table.box(me, "wood", {0, 9}, {9, 9});
  table.act(me, Undo{});
  for (const Point at : {Point{50, 30}, Point{-50, -50}}) {
    table.hold(me, "sand", at);
    table.run(5);
    table.reload();
    table.act(me, Cancel{});
    table.act(me, Cancel{});
    EXPECT_EQ(table.undo_depth_of(me), (UndoDepth{1, 1}));
  }
  table.act(me, Redo{});
  EXPECT_EQ(table.count("wall"), 10);
  EXPECT_EQ(table.count("wood"), 10);
  EXPECT_EQ(table.count("sand"), 0);
}

TEST(UndoTools, AHandThatDoesNothingSaysWhyAndMakesNoStep) {
  Table table({300, 220});
  table.box(you, "stone", {0, 70}, {299, 219});
  table.box(you, "wall", {10, 10}, {20, 20});
  table.box(you, "wood", {50, 10}, {51, 11});
  table.act(you, loose_box("wood", {100, 10}, {110, 20}));
  EXPECT_EQ(table.act(me, Handle{Handling::grab, {150, 100}}), Snag::fixed);
  EXPECT_EQ(table.act(me, Handle{Handling::grab, {15, 15}}), Snag::wall);
  EXPECT_EQ(table.act(me, Handle{Handling::grab, {200, 15}}), Snag::none);
  EXPECT_EQ(table.act(me, Handle{Handling::loosen, {105, 15}}), Snag::loose_already);
  for (const Handling handling : {Handling::loosen, Handling::pin, Handling::motor}) {
    EXPECT_EQ(table.act(me, Handle{handling, {150, 100}}), Snag::too_large);
    EXPECT_EQ(table.act(me, Handle{handling, {15, 15}}), Snag::wall);
    EXPECT_EQ(table.act(me, Handle{handling, {50, 10}}), Snag::too_small);
    EXPECT_EQ(table.act(me, Handle{handling, {200, 15}}), Snag::no_solid);
  }
  EXPECT_EQ(table.undo_depth_of(me), UndoDepth{});
}

TEST(UndoTools, AStepFromVersionTwoOfTheLedgerIsUndoneUnderTheLatest) {
  Table table;
  table.ledger() = Ledger(2);
  table.box(you, "iron", {0, 30}, {95, 35});
  const World before = table.world();
  table.act(me, Shape{Figure::box, false, {Material::empty, 0, Action::heat}, {10, 30}, {20, 35}});
  table.box(me, "empty", {40, 30}, {50, 35});
  table.reload();
  table.act(me, ChangeUndo{ledger_version});
  table.reload();
  table.act(me, Undo{});
  table.act(me, Undo{});
  EXPECT_TRUE(same_cells(table.world(), before));
}

}  // namespace
}  // namespace sandlot::undo_tests
