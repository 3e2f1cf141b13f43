// What blows and weight break.
#include "common/passes/solids/stress.hpp"
#include "common/render/stress_picture.hpp"
#include "tests/support/air_scenes.hpp"
#include "tests/support/solid_scenes.hpp"

namespace sandlot {
namespace {

// Whether a block that falls so far goes through a span.
bool goes_through(std::string_view block, int side, int fall, std::string_view span,
                  int thickness) {
  Lab lab(Size{100, 220});
  lab.fill(span, {0, 150, 100, 150 + thickness});
  add_loose(lab, block, {40, 150 - fall - side, 40 + side, 150 - fall});
  lab.run(150);
  return lab.bounds(block).bottom > 200;
}

TEST(Blows, BreakASpanByTheirEnergyAgainstItsStrengthAndThickness) {
  EXPECT_TRUE(goes_through("gold", 20, 40, "paper", 1));
  EXPECT_TRUE(goes_through("wood", 14, 40, "glass", 1));
  EXPECT_FALSE(goes_through("gold", 20, 1, "paper", 1)) << "it is put down gently";
  EXPECT_TRUE(goes_through("iron", 20, 60, "wood", 6));
  EXPECT_FALSE(goes_through("sponge", 20, 60, "wood", 6)) << "it is too light";
  EXPECT_FALSE(goes_through("iron", 20, 60, "concrete", 6)) << "that is too strong";
  EXPECT_TRUE(goes_through("iron", 20, 60, "stone", 4));
  EXPECT_FALSE(goes_through("iron", 20, 60, "stone", 16)) << "that is too thick";
  EXPECT_FALSE(goes_through("gold", 30, 100, "wall", 1));
}

TEST(Blows, LeaveDebrisForEachCellAndDropWhatTheyCutOff) {
  Lab lab(Size{160, 200});
  lab.fill("brick", {0, 120, 150, 124});
  add_loose(lab, "iron", {20, 20, 44, 44});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("brick") + lab.count("gravel"), 600);
  EXPECT_EQ(lab.count("brick", {60, 0, 160, 130}), 0);
}

TEST(Blows, ATowerCrushesWhatItLandsOn) {
  Lab lab(Size{300, 200});
  lab.fill("glass", {150, 186, 190, 200});
  lab.fill("wall", {56, 196, 64, 200});
  add_loose(lab, "iron", {58, 60, 76, 195});
  lab.run(300);
  EXPECT_LT(lab.count("glass"), 560 * 4 / 5);
}

Lab cannon_at(Point way, int charge) {
  Lab lab(Size{900, 500});
  constexpr Point breech{60, 460};
  const auto along = [&](int cells) {
    return breech + Point{way.x * cells / 100, way.y * cells / 100};
  };
  const auto line = [&](std::string_view name, int radius, int length) {
    paint(lab.world(),
          Shape{Figure::line, false, {material_named(name), radius}, breech, along(length)}, 0);
  };
  line("wall", 16, 70);
  line("empty", 9, 100);
  line("tnt", 9, charge);
  add_ball(lab, "iron", along(charge + 19), 7);
  lab.fill("tnt", {breech.x, breech.y, breech.x + 1, breech.y + 1}, 600);
  return lab;
}

TEST(Cannon, FiresAlongItsBarrelAndFurtherForMorePowder) {
  for (const Point way : {Point{97, -26}, Point{71, -71}, Point{34, -94}}) {
    std::vector<int> reaches;
    for (const int charge : {0, 24}) {
      Lab lab = cannon_at(way, charge);
      const auto ball = [&] { return lab.pieces().all().front().motion; };
      ASSERT_TRUE(lab.runs_until(60,
                                 [&] {
                                   return length_of(nearest_cell(ball().at) - Point{60, 460}) > 90;
                                 }))
          << way.x << ", " << charge;
      const Point speed = ball().velocity;
      EXPECT_GT(speed.x * way.x + speed.y * way.y, 90 * length_of(speed))
          << way.x << ", " << charge;
      lab.runs_until(300, [&] { return ball().velocity.y > 0 && nearest_cell(ball().at).y > 460; });
      reaches.push_back(nearest_cell(ball().at).x - 60);
    }
    EXPECT_GT(reaches[1], 250) << way.x;
    EXPECT_GT(reaches[1], reaches[0] * 5 / 4) << way.x;
  }
}

TEST(Cannon, ItsBallHolesAWall) {
  Lab lab = cannon_at({100, 0}, 24);
  lab.fill("brick", {170, 0, 178, 500});
  lab.run(60);
  EXPECT_GT(lab.bounds("iron").left, 180);
  EXPECT_GT(lab.count("brick"), 3700);
}

Lab loaded_shelf(int sand_rows, bool weight_breaks) {
  Lab lab(Size{200, 200});
  set_climate(lab, {.weight_breaks = weight_breaks});
  lab.fill("wood", {0, 120, 200, 126});
  lab.fill("sand", {0, 120 - sand_rows, 200, 120});
  return lab;
}

int cracked_cells(const Lab& lab) {
  int cells = 0;
  for_each_filled(lab.world(), [&](Index at) {
    cells += int{crack_stage_of(lab.world().rules(), lab.world().cell(at)) > 0};
  });
  return cells;
}

TEST(Weight, BreaksNothingUnlessTheRoomAsks) {
  Lab lab = loaded_shelf(110, false);
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("wood", {0, 120, 200, 126}), 1200);
  set_climate(lab, {.weight_breaks = true});
  ASSERT_TRUE(lab.settles());
  EXPECT_GT(lab.count("sand", {0, 130, 200, 200}), 5000);
}

TEST(Weight, AShelfHoldsALittleAndCracksBeforeItGivesWayUnderMore) {
  Lab light = loaded_shelf(5, true);
  ASSERT_TRUE(light.settles());
  EXPECT_EQ(cracked_cells(light), 0);

  Lab heavy = loaded_shelf(25, true);
  ASSERT_TRUE(heavy.runs_until(30, [&] { return cracked_cells(heavy) > 0; }));
  heavy.run(60);
  EXPECT_EQ(heavy.count("wood", {0, 120, 200, 126}), 1200) << "there is a second's warning";
  EXPECT_TRUE(heavy.runs_until(200, [&] { return heavy.count("wood", {0, 150, 200, 200}) > 500; }));
}

TEST(Weight, ACrackStopsWhenTheLoadIsTakenOff) {
  Lab lab = loaded_shelf(25, true);
  ASSERT_TRUE(lab.runs_until(30, [&] { return cracked_cells(lab) > 0; }));
  lab.fill("empty", {0, 0, 200, 120});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("wood", {0, 120, 200, 126}), 1200);
}

TEST(Weight, ABridgeBearsAPieceOnlyWithAPierUnderIt) {
  for (const bool has_pier : {false, true}) {
    Lab lab = loaded_shelf(0, true);
    if (has_pier) lab.fill("stone", {94, 126, 106, 200});
    add_ball(lab, "iron", {96, 106}, 13);
    lab.run(400);
    EXPECT_EQ(lab.bounds("iron").bottom <= 121, has_pier);
  }
}

TEST(Weight, ADamGivesWayUnlessItIsThickEnough) {
  for (const int thickness : {1, 6, 24}) {
    Lab lab(Size{200, 140});
    set_climate(lab, {.weight_breaks = true});
    lab.fill("water", {0, 15, 60, 140});
    lab.fill("glass", {60, 10, 60 + thickness, 140});
    lab.run(500);
    EXPECT_EQ(lab.count("water", {100, 0, 200, 140}) > 2000, thickness < 24) << thickness;
  }
}

TEST(Weight, TheViewShowsWhereASpanAndACantileverAreWorst) {
  Lab lab = loaded_shelf(12, false);
  lab.fill("wood", {0, 160, 130, 163});
  const Pixels cells(lab.world());
  StressPicture picture;
  picture.update(lab.simulation(), cells, {0, 0, 200, 200});
  const auto redness = [&](int x, int y) { return picture.data()[y * 200 + x] & 255; };
  EXPECT_GT(redness(100, 123), redness(4, 123) + 100);
  EXPECT_GT(redness(2, 161), redness(125, 161) + 100);
}

}  // namespace
}  // namespace sandlot
