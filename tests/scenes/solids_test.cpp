// Solids that come loose, and how they move.
#include <cmath>
#include <numbers>
#include <set>

#include "common/scene/starters.hpp"
#include "tests/support/air_scenes.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/seeds.hpp"
#include "tests/support/solid_scenes.hpp"

namespace sandlot {
namespace {

constexpr Rect all_of(const Size size) { return {0, 0, size.width, size.height}; }

// A stone slab on a leg of ice, which a heater is melting.
Lab slab_on_ice(int floor) {
  Lab lab(Size{100, 120});
  lab.fill("stone", {40, floor - 8, 60, floor});
  lab.fill("ice", {48, floor - 18, 52, floor - 8}, 600);
  lab.fill("stone", {20, floor - 28, 80, floor - 18});
  return lab;
}

TEST(Support, WhatIsDrawnStaysUnderSandAndTheEraserLoosensNothing) {
  Lab lab(Size{100, 100});
  lab.fill("wood", {20, 50, 80, 54});
  lab.fill("wood", {48, 54, 52, 100});
  lab.fill("sand", {30, 20, 70, 40});
  lab.simulation().apply(PlayerId{1}, Stroke{{Material::empty, 5}, {40, 70}, {60, 70}});
  lab.run(5);
  lab.simulation().apply(PlayerId{1}, Lift{});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("wood", {20, 50, 80, 54}), 240);
  EXPECT_TRUE(lab.pieces().all().empty());
}

TEST(Support, WhatReachesTheEdgeStaysAndFailingThatTheLargestPart) {
  Lab grounded = slab_on_ice(120);
  ASSERT_TRUE(grounded.settles());
  EXPECT_EQ(grounded.count("stone", {0, 101, 100, 120}), 760);

  Lab floating = slab_on_ice(60);
  ASSERT_TRUE(floating.settles());
  EXPECT_EQ(floating.count("stone", {20, 32, 80, 42}), 600);
  EXPECT_EQ(floating.count("stone", {0, 42, 100, 100}), 0);
}

TEST(Support, ASettingTurnsFallingOff) {
  Lab lab = slab_on_ice(120);
  set_climate(lab, {.solids_fall = false});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("stone", {20, 92, 80, 102}), 600);
}

TEST(Support, CrumbsBecomeDebrisAndWallNeverMoves) {
  Lab lab(Size{60, 60});
  lab.fill("ice", {30, 30, 31, 60}, 600);
  lab.fill("stone", {30, 28, 32, 30});
  lab.fill("wall", {5, 5, 15, 15});
  use_hand(lab, Handling::loosen, {10, 10});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("gravel"), 4);
  EXPECT_EQ(lab.count("wall", {5, 5, 15, 15}), 100);
}

TEST(Support, ABurningTreeDropsItsBranches) {
  Lab lab = burning_tree();
  EXPECT_TRUE(lab.runs_until(1500, [&] {
    return lab.count("ember", {0, 140, 88, 160}) + lab.count("wood", {0, 140, 88, 160}) > 60 &&
           lab.count("ember", {112, 140, 200, 160}) + lab.count("wood", {112, 140, 200, 160}) > 60;
  }));
}

TEST(Support, ABlownUpHouseComesDownWithARoofThatDidNotQuiteTouchIt) {
  Lab lab = house_with({20, 20});
  lab.fill("empty", {50, 86, 190, 90});
  lab.fill("stone", {60, 88, 180, 91});
  lab.fill("concrete", {50, 82, 190, 86});
  lab.run(900);
  for (const char* name : {"stone", "concrete", "glass"})
    EXPECT_EQ(lab.count(name, {0, 0, 240, 100}), 0) << name;
}

TEST(Pieces, StackAndComeToRestAndTheWorldSleeps) {
  Lab lab(Size{100, 160});
  for (int i = 0; i < 6; ++i)
    add_loose(lab, "wood", {35 + i % 2 * 3, 146 - i * 14, 65, 158 - i * 14});
  ASSERT_TRUE(lab.settles(900));
  EXPECT_TRUE(lab.simulation().resting());
  EXPECT_NEAR(lab.bounds("wood").top, 160 - 6 * 12, 2);
}

TEST(Pieces, TipOffALedgeAndSlideDownASlope) {
  Lab lab(Size{200, 120});
  lab.fill("wall", {0, 60, 30, 120});
  add_loose(lab, "wood", {22, 53, 62, 59});
  for (int x = 100; x < 170; ++x) lab.fill("wall", {x, x - 50, x + 1, 120});
  add_loose(lab, "iron", {106, 40, 118, 52});
  ASSERT_TRUE(lab.settles(900));
  EXPECT_EQ(lab.bounds("wood").bottom, 120);
  EXPECT_GT(lab.bounds("iron").left, 155);
}

TEST(Pieces, WoodAndIceFloatAndIronSinksWithASplash) {
  const auto drop = [](std::string_view name) {
    Lab lab(Size{140, 140});
    lab.fill("water", {0, 70, 140, 140}, 3);
    add_loose(lab, name, {50, 30, 90, 50});
    const bool splashes = lab.runs_until(60, [&] { return lab.bounds("water").top < 55; });
    lab.run(200);
    return std::pair(lab.bounds(name), splashes);
  };
  EXPECT_LT(drop("wood").first.top, 66);
  EXPECT_LT(drop("ice").first.top, 74);
  EXPECT_EQ(drop("iron").first.bottom, 140);
  EXPECT_TRUE(drop("iron").second);
}

TEST(Pieces, AHollowIronBoatFloatsUntilItIsHoled) {
  Lab lab = boat_on_a_pond();
  ASSERT_TRUE(lab.settles(3600));
  const Rect hull = lab.bounds("iron");
  EXPECT_LT(hull.top, 75);
  EXPECT_EQ(lab.count("water", all_of(lab.world().size())), 240 * 80);
  const int middle = (hull.left + hull.right) / 2;
  lab.fill("empty", {middle - 6, hull.bottom - 4, middle + 6, hull.bottom});
  EXPECT_TRUE(lab.runs_until(1200, [&] { return lab.bounds("iron").bottom >= 169; }));
}

TEST(Pieces, RestOnSandPushItAsideAndFallWhenItGoes) {
  Lab lab(Size{100, 120});
  lab.fill("sand", {0, 70, 100, 120});
  add_loose(lab, "stone", {40, 20, 60, 40});
  ASSERT_TRUE(lab.settles(900));
  EXPECT_GT(lab.bounds("stone").bottom, 71);
  EXPECT_LT(lab.bounds("stone").bottom, 90);
  EXPECT_EQ(lab.count("sand", all_of(lab.world().size())), 5000);
  lab.fill("void", {0, 118, 100, 120});
  lab.run(600);
  EXPECT_GE(lab.bounds("stone").bottom, 116);
}

TEST(Pieces, AHardLandingShattersGlassAndCracksStoneAndASoftOneDoesNot) {
  const auto pieces_after_fall = [](std::string_view name, int rows) {
    Lab lab(Size{100, 160});
    add_loose(lab, name, {35, 130 - rows, 65, 160 - rows});
    lab.run(120);
    return lab.pieces().all().size();
  };
  EXPECT_EQ(pieces_after_fall("glass", 5), 1);
  EXPECT_GT(pieces_after_fall("glass", 40), 3);
  EXPECT_EQ(pieces_after_fall("stone", 40), 1);
  EXPECT_GE(pieces_after_fall("stone", 120), 2);
  EXPECT_EQ(pieces_after_fall("wood", 120), 1);
}

TEST(Pieces, AreThrownByBlastsAndPushedByWind) {
  Lab lab(Size{300, 100});
  add_loose(lab, "iron", {120, 90, 130, 100});
  lab.fill("tnt", {90, 84, 106, 100}, 400);
  lab.run(200);
  EXPECT_GT(lab.bounds("iron").left, 135);

  Lab pond(Size{300, 100});
  pond.fill("water", {0, 70, 300, 100});
  add_loose(pond, "wood", {60, 62, 90, 76});
  set_climate(pond, {8});
  pond.run(900);
  EXPECT_GT(pond.bounds("wood").left, 90);
}

TEST(Pieces, SplitWhereTheyAreCutAndConductAsTheyLie) {
  Lab lab(Size{100, 60});
  add_loose(lab, "iron", {10, 40, 90, 46});
  lab.fill("heater", {0, 58, 100, 60});
  lab.run(200);
  EXPECT_GT(lab.celsius(20, lab.top("iron", 20)), 100);
  lab.fill("empty", {48, 0, 52, 60});
  lab.run(2);
  EXPECT_EQ(lab.pieces().all().size(), 2);
}

TEST(Pieces, TumbleWithoutMakingOrLosingACellOrPassingAThinWall) {
  for (uint32_t seed = 0; seed < seeds(6); ++seed) {
    Random random(seed);
    Lab lab(Size{200, 200}, seed);
    lab.fill("wall", {100, 0, 101, 200});
    lab.fill("wall", {0, 160, 100, 161});
    lab.fill(seed % 2 == 0 ? "water" : "sand", {0, 140, 100, 160});
    for (int i = 0; i < 12; ++i) {
      const Point at{4 + i % 3 * 32, 4 + i / 3 * 30};
      add_loose(lab, i % 2 == 0 ? "iron" : "wood",
                {at.x, at.y, at.x + random.between(4, 28), at.y + random.between(3, 26)});
    }
    const auto census = [&] {
      constexpr Rect box{0, 0, 100, 160};
      // A hard blow breaks chips off.
      return std::array{lab.count("iron", box) + lab.count("scrap", box),
                        lab.count("wood", box) + lab.count("ash", box), lab.count("water", box),
                        lab.count("sand", box)};
    };
    const auto before = census();
    use_hand(lab, Handling::grab, {5, 5});
    for (int tick = 0; tick < 300; ++tick) {
      if (tick % 25 == 0) use_hand(lab, Handling::grab, random.point({200, 200}, 0));
      lab.run(1);
      ASSERT_EQ(census(), before) << "seed " << seed << ", tick " << tick;
    }
  }
}

// So many contacts make the mechanics stop looking for the moment of each impact.
TEST(Pieces, OneThatIsFullOfPegsIsWrenchedAboutWholeAndPassesNoWall) {
  for (const int pitch : {5, 7, 8, 10}) {
    Lab lab(Size{300, 160});
    lab.fill("wall", {0, 100, 300, 101});
    lab.fill("wood", {20, 66, 150, 96});
    Random random(1);
    for (Point p{0, 68}; p.y < 94; p.y += pitch) {
      for (p.x = 22 + random.below(3); p.x < 148; p.x += pitch)
        lab.fill("wall", {p.x, p.y, p.x + 2, p.y + 2});
    }
    use_hand(lab, Handling::loosen, {20, 66});
    ASSERT_EQ(lab.pieces().all().size(), 1U);
    const int wood = lab.count("wood");
    use_hand(lab, Handling::grab, {20, 66});
    for (int tick = 0; tick < 30; ++tick) {
      if (tick % 10 == 0) use_hand(lab, Handling::grab, random.point({300, 160}, 0));
      lab.run(1);
      ASSERT_EQ(lab.count("wood", {0, 0, 300, 100}), wood) << "pitch " << pitch << ", " << tick;
    }
  }
}

// A search for impacts would throw it far out of its place, and could take seconds.
TEST(Pieces, ARaggedOneThatIsWedgedAmongWallsDoesNotLeap) {
  for (uint32_t seed = 0; seed < seeds(200); ++seed) {
    Random random(seed);
    Lab lab(Size{320, 180}, seed);
    const auto somewhere = [&] { return Point{80, 20} + random.point({160, 80}, 0); };
    const auto draw = [&](Brush brush, Point from, Point to) {
      lab.simulation().apply(the_room, Shape{Figure::line, false, brush, from, to});
    };
    Point end{160, 60};
    for (int i = 0; i < 14; ++i) {
      const Point from = std::exchange(end, somewhere());
      draw({material::wood, random.between(1, 4)}, from, end);
    }
    for (int i = 0; i < 12; ++i) {
      const Point from = somewhere();
      const Point to = from + random.point({16, 16}, 0);
      draw({material::wall, random.between(0, 2)}, from, to);
    }
    use_hand(lab, Handling::loosen, end);
    if (lab.pieces().all().empty()) continue;  // a wall was drawn over that end
    const Point before = nearest_cell(lab.pieces().all().front().motion.at);
    lab.run(2);
    const Point moved = nearest_cell(lab.pieces().all().front().motion.at) - before;
    ASSERT_LE(std::max(std::abs(moved.x), std::abs(moved.y)), 4) << "seed " << seed;
  }
}

TEST(Pieces, PastTheCapTheSmallestCrumble) {
  Lab lab(Size{400, 200});
  add_loose(lab, "stone", {0, 0, 4, 3});
  for (size_t i = 0; i < max_pieces; ++i) {
    const Point at{static_cast<int>(i % 32) * 12, 100 + static_cast<int>(i / 32) * 12};
    add_loose(lab, "wood", {at.x, at.y, at.x + 4, at.y + 4});
  }
  EXPECT_EQ(lab.pieces().all().size(), max_pieces);
  EXPECT_EQ(lab.count("gravel"), 12);
}

TEST(Pieces, GoOnFromAWorldSavedInMidFlight) {
  Lab lab(Size{100, 200});
  add_loose(lab, "wood", {30, 5, 70, 15});
  lab.run(12);
  Lab opened(std::get<Snapshot>(
      decode_snapshot(encode_snapshot(lab.world(), lab.simulation().save_parts()))));
  for (Lab* each : {&lab, &opened}) each->run(10);
  EXPECT_EQ(opened.simulation().checksum(), lab.simulation().checksum());
  ASSERT_TRUE(opened.settles());
  EXPECT_EQ(opened.bounds("wood").bottom, 200);
}

TEST(Hand, DragsAndThrowsAPieceAndFriendsCanTug) {
  Lab lab(Size{300, 120});
  add_loose(lab, "wood", {20, 110, 40, 120});
  use_hand(lab, Handling::grab, {30, 115});
  use_hand(lab, Handling::grab, {60, 40});
  lab.run(60);
  EXPECT_EQ(lab.at(60, 42), "wood");
  use_hand(lab, Handling::grab, {60, 42}, 2);
  use_hand(lab, Handling::grab, {100, 40}, 2);
  lab.run(90);
  EXPECT_NEAR((lab.bounds("wood").left + lab.bounds("wood").right) / 2.0, 80, 10);
  use_hand(lab, Handling::let_go, {}, 2);
  for (int tick = 0; tick < 15; ++tick) {
    use_hand(lab, Handling::grab, {60 + 5 * tick, 40});
    lab.run(1);
  }
  use_hand(lab, Handling::let_go, {});
  ASSERT_TRUE(lab.settles());
  EXPECT_GT(lab.bounds("wood").left, 170);
}

// How far the one piece turns, in whole turns.
double turns_in(Lab& lab, int ticks) {
  int turned = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    const int before = lab.pieces().all().front().motion.angle;
    lab.run(1);
    turned += wrapped_angle(lab.pieces().all().front().motion.angle - before);
  }
  return static_cast<double>(turned) / full_turn;
}

TEST(Hand, APinnedWheelIsTurnedByAStreamAndAMotorTurnsEitherWay) {
  for (const char* stream : {"water", "sand"}) {
    Lab lab = wheel_under(stream);
    EXPECT_GT(turns_in(lab, 600), 1) << stream;
    EXPECT_EQ(lab.at(100, 90), "pin");
  }
  Lab lab = wheel_under("empty", Handling::motor);
  EXPECT_GT(turns_in(lab, 300), 1);
  use_hand(lab, Handling::motor, {100, 90});
  EXPECT_LT(turns_in(lab, 300), -1);
  lab.fill("empty", {100, 90, 101, 91});
  ASSERT_TRUE(lab.settles());
  EXPECT_GT(lab.bounds("wood").bottom, 160);
}

TEST(Hand, ASeeSawTipsOnItsPostWhateverThatIsMadeOf) {
  for (const char* post : {"wood", "stone", "wall"}) {
    // The plank lies on the post, or is drawn over its top.
    for (const int top : {86, 83}) {
      for (const int width : {3, 9}) {
        SCOPED_TRACE(std::string(post) + ", top " + std::to_string(top) + ", width " +
                     std::to_string(width));
        Lab lab(Size{200, 110});
        lab.fill("wood", {40, 80, 161, 86});
        lab.fill(post, {100 - width / 2, top, 101 + width / 2, 110});
        use_hand(lab, Handling::pin, {100, 81});
        const int wood = lab.count("wood");
        add_loose(lab, "iron", {135, 68, 147, 78});
        EXPECT_TRUE(lab.runs_until(300, [&] {
          return lab.count("wood", {140, 100, 170, 110}) > 0;
        })) << lab.text();
        EXPECT_GT(lab.count("wood", {30, 50, 60, 70}), 0);
        EXPECT_EQ(lab.count(post, {100 - width / 2, 90, 101 + width / 2, 110}), 20 * width);
        EXPECT_TRUE(lab.settles());
        EXPECT_EQ(lab.count("wood"), wood);
      }
    }
  }
}

TEST(Hand, TheCastleStandsUntilItsBallSwings) {
  Lab lab(starter_snapshot(latest_rules(), *find_starter("castle"), 1));
  constexpr Rect top_storey{550, 280, 660, 340};
  const int standing = lab.count("stone", top_storey);
  lab.run(100);
  EXPECT_NEAR(lab.count("stone", top_storey), standing, 100);
  EXPECT_TRUE(lab.runs_until(900, [&] { return lab.count("stone", top_storey) == 0; }));
}

TEST(Rotation, NeverJoinsTwoCellsAndStaysNearTheTrueTurn) {
  for (int angle = -full_turn; angle <= full_turn; angle += 173) {
    const Rotation turned(angle);
    const double radians = angle * 2 * std::numbers::pi / full_turn;
    std::set<std::pair<int, int>> places;
    for (int i = 0; i < 400; ++i) {
      const Point p{100 + i % 20, i / 20 - 60};
      const Point to = turned(p);
      places.emplace(to.x, to.y);
      ASSERT_NEAR(to.x, p.x * std::cos(radians) - p.y * std::sin(radians), 1.5) << angle;
      ASSERT_NEAR(to.y, p.x * std::sin(radians) + p.y * std::cos(radians), 1.5) << angle;
    }
    ASSERT_EQ(places.size(), 400);
  }
}

}  // namespace
}  // namespace sandlot
