// Pieces that are joined to each other, and how machines, gases and creatures meet pieces.
#include "common/scene/copying.hpp"
#include "common/scene/starters.hpp"
#include "tests/support/air_scenes.hpp"
#include "tests/support/solid_scenes.hpp"

namespace sandlot {
namespace {

// Of the largest piece.
Point place_of(const Lab& lab) {
  const auto is_smaller = [](const Piece& a, const Piece& b) { return a.size() < b.size(); };
  return std::max_element(lab.pieces().all().begin(), lab.pieces().all().end(), is_smaller)
      ->laid.origin;
}
int car_x(const Lab& lab) { return place_of(lab).x; }

void drive_for(Lab& lab, int way, int ticks) {
  for (int tick = 0; tick < ticks; tick += 15) {
    lab.simulation().apply(PlayerId{1}, Drive{lab.joints().front().id, {}, way});
    lab.run(15);
  }
}

TEST(Car, IsCarriedByItsWheelsOverStoneAndSandAndUpASlope) {
  for (const char* ground : {"stone", "sand"}) {
    Lab lab(Size{500, 160});
    lab.fill(ground, {0, 140, 500, 160});
    for (int x = 200; x < 500; ++x)
      lab.fill(ground, {x, 140 - std::min(x - 200, 120) / 3, x + 1, 140});
    add_car(lab, {30, 140});
    ASSERT_EQ(lab.pieces().all().size(), 3U) << ground;
    EXPECT_TRUE(lab.runs_until(600, [&] { return car_x(lab) > 400; }))
        << ground << " " << car_x(lab);
    EXPECT_EQ(lab.joints().size(), 2U) << ground;
    EXPECT_LT(lab.bounds("wood").height(), 20) << ground;
  }
}

TEST(Car, IsMadeInWhateverOrderItIsDrawnAndSetLoose) {
  for (int order = 0; order < 4; ++order) {
    Lab lab(Size{400, 100});
    const auto body = [&] {
      paint(lab.world(), Shape{Figure::box, false, {material::wood}, {20, 66}, {90, 84}}, 0);
    };
    if (order % 2 == 0) body();
    for (const int x : {35, 75})
      paint(lab.world(),
            Shape{Figure::ellipse, false, {material_named("stone")}, {x - 10, 79}, {x + 9, 98}}, 0);
    if (order % 2 == 1) body();
    if (order >= 2) use_hand(lab, Handling::loosen, {50, 70});
    use_hand(lab, Handling::pin, {37, 90});
    use_hand(lab, Handling::motor, {73, 91});
    ASSERT_EQ(lab.joints().size(), 2U) << order;
    EXPECT_TRUE(lab.runs_until(400, [&] { return car_x(lab) > 300; })) << order << lab.text();
  }
}

TEST(Car, KeepsItsWheelsWhetherItIsDrawnOnTheGroundOrDropped) {
  for (int gap = 0; gap <= 60; gap += 5) {
    Lab lab(Size{400, 120});
    const int foot = 119 - gap;
    lab.fill("wood", {20, foot - 48, 121, foot - 27});
    for (const int x : {38, 102}) {
      paint(lab.world(),
            Shape{Figure::ellipse,
                  false,
                  {material_named("stone")},
                  {x - 15, foot - 30},
                  {x + 15, foot}},
            0);
    }
    for (const int x : {38, 102}) use_hand(lab, Handling::motor, {x, foot - 15});
    EXPECT_TRUE(lab.runs_until(300, [&] { return car_x(lab) > 250; })) << gap;
    EXPECT_EQ(lab.joints().size(), 2U) << gap;
  }
}

TEST(Motor, StopsWindingWhenItsLoadIsUp) {
  Lab lab(Size{120, 160});
  draw_disc(lab, "copper", {60, 30}, 14);
  use_hand(lab, Handling::motor, {60, 30});
  add_loose(lab, "magnet", {40, 140, 81, 160});
  join(lab, JointKind::rope, {60, 30}, {60, 144});
  lab.run(600);
  EXPECT_EQ(lab.joints().size(), 1U);
  EXPECT_NEAR(lab.bounds("magnet").top, 52, 6);
  EXPECT_NEAR(lab.bounds("magnet").height(), 21, 2);
}

TEST(Rocket, IsLitByTheHeatBrushWhereItStands) {
  Lab lab(Size{80, 300});
  lab.fill("magnesium", {32, 240, 49, 300});
  lab.fill("propellant", {34, 250, 47, 300});
  use_hand(lab, Handling::loosen, {32, 240});
  for (int tick = 0; tick < 20; ++tick) {
    paint(lab.world(), {.radius = 4, .action = Action::heat}, {40, 297}, {40, 297}, tick);
    lab.run(1);
  }
  EXPECT_TRUE(lab.runs_until(200, [&] { return lab.bounds("propellant").top < 150; }));
}

TEST(Car, IsDrivenEitherWayAndThenParksAndSleeps) {
  Lab lab(Size{600, 80});
  add_car(lab, {280, 80});
  drive_for(lab, -1, 90);
  const int furthest_left = car_x(lab);
  EXPECT_LT(furthest_left, 230);
  drive_for(lab, 1, 150);
  EXPECT_GT(car_x(lab), furthest_left + 100);
  // The driver has gone without a word.
  ASSERT_TRUE(lab.settles(400));
  EXPECT_LT(car_x(lab), 520);
}

TEST(Motor, RunsBackwardsWhileOnlyTheWireOnItsRightHasPower) {
  const auto turned_with = [](std::optional<int> battery_x) {
    Lab lab(Size{120, 80});
    draw_disc(lab, "wood", {60, 40}, 10);
    use_hand(lab, Handling::motor, {60, 40});
    lab.fill("wire", {20, 40, 46, 41});
    lab.fill("wire", {75, 40, 100, 41});
    if (battery_x) lab.fill("battery", {*battery_x, 40, *battery_x + 1, 41});
    lab.run(5);
    const int before = lab.pieces().all().front().motion.angle;
    lab.run(30);
    return wrapped_angle(lab.pieces().all().front().motion.angle - before);
  };
  EXPECT_GT(turned_with(19), full_turn / 16);
  EXPECT_LT(turned_with(100), -full_turn / 16);
  EXPECT_LE(std::abs(turned_with(std::nullopt)), full_turn / 200);
}

TEST(Pin, HingesTwoPiecesWhereTheyTouch) {
  Lab lab(Size{200, 160});
  lab.fill("wood", {100, 20, 140, 26});
  lab.fill("iron", {140, 20, 180, 26});
  use_hand(lab, Handling::pin, {139, 23});
  use_hand(lab, Handling::pin, {102, 23});
  ASSERT_EQ(lab.joints().size(), 1U);
  ASSERT_TRUE(lab.settles(6000));
  EXPECT_NEAR(lab.bounds("iron").bottom, 100, 4);
  EXPECT_NEAR(middle_of(lab.bounds("iron")).x, 102, 6);
}

Lab hanging_block(JointKind kind, std::string_view material = "iron", int side = 12) {
  Lab lab(Size{120, 200});
  lab.fill("wall", {0, 0, 120, 4});
  add_loose(lab, material, {60 - side / 2, 60, 60 + side / 2, 60 + side});
  join(lab, kind, {60, 3}, {60, 60});
  return lab;
}

TEST(Joints, HoldAWeightAndSleepAndASpringStretches) {
  for (const JointKind kind : {JointKind::rope, JointKind::spring, JointKind::weld}) {
    Lab lab = hanging_block(kind);
    ASSERT_TRUE(lab.settles(900));
    EXPECT_NEAR(lab.bounds("iron").top, kind == JointKind::spring ? 65 : 60, 1);
  }
}

TEST(Joints, ARopeCanGoSlackAndAWeldCannot) {
  for (const JointKind kind : {JointKind::rope, JointKind::weld}) {
    Lab lab = hanging_block(kind);
    use_hand(lab, Handling::grab, {60, 66});
    use_hand(lab, Handling::grab, {60, 30});
    lab.run(60);
    EXPECT_EQ(lab.bounds("iron").top < 40, kind == JointKind::rope);
  }
}

TEST(Joints, SnapWhenOverloadedBurntCutOrTheirEndGoes) {
  const auto falls = [](Lab lab, const std::function<void(Lab&)>& harm) {
    lab.run(200);
    harm(lab);
    lab.run(120);
    return lab.joints().empty() && lab.pieces().all().front().laid.origin.y > 170;
  };
  const auto nothing = [](Lab&) {};
  const auto flame = [](Lab& lab) { lab.fill("fire", {56, 30, 64, 40}); };
  EXPECT_FALSE(falls(hanging_block(JointKind::rope), nothing));
  EXPECT_TRUE(falls(hanging_block(JointKind::rope, "gold", 34), nothing));
  EXPECT_FALSE(falls(hanging_block(JointKind::weld, "gold", 34), nothing));
  EXPECT_TRUE(falls(hanging_block(JointKind::rope), flame));
  EXPECT_FALSE(falls(hanging_block(JointKind::spring), flame));
  for (const JointKind kind : {JointKind::rope, JointKind::spring, JointKind::weld}) {
    EXPECT_TRUE(falls(hanging_block(kind), [](Lab& lab) {
      lab.simulation().apply(PlayerId{1}, Stroke{{}, {40, 20}, {80, 40}});
      lab.simulation().apply(PlayerId{1}, Lift{});
    }));
    EXPECT_TRUE(falls(hanging_block(kind), [](Lab& lab) { lab.fill("empty", {50, 0, 70, 4}); }));
  }
}

TEST(Joints, StayOnTheirCellsWhenAPieceIsCutInTwo) {
  Lab lab = hanging_block(JointKind::rope);
  lab.fill("empty", {0, 65, 120, 67});
  ASSERT_TRUE(lab.settles(900));
  EXPECT_EQ(lab.count("iron", {0, 58, 120, 68}), 60);
  EXPECT_EQ(lab.count("iron", {0, 180, 120, 200}), 60);
}

TEST(Joints, AMotorWindsARopeThatIsTiedToItsHub) {
  Lab lab(Size{120, 200});
  draw_disc(lab, "wood", {60, 20}, 8);
  use_hand(lab, Handling::motor, {60, 20});
  add_loose(lab, "iron", {54, 188, 66, 200});
  join(lab, JointKind::rope, {62, 22}, {60, 188});
  EXPECT_TRUE(lab.runs_until(300, [&] { return lab.bounds("iron").top < 100; }));
  use_hand(lab, Handling::motor, {60, 20});
  EXPECT_TRUE(lab.runs_until(300, [&] { return lab.bounds("iron").top > 180; }));
}

TEST(Joints, ACarIsKeptByAWorldFileASceneAndACopyAndAMirroredOneGoesLeft) {
  Lab lab(Size{600, 80});
  add_car(lab, {240, 80});
  lab.run(20);
  const auto goes = [](Lab other) {
    const int from = car_x(other);
    other.run(120);
    return other.joints().size() == 2 ? car_x(other) - from : 0;
  };
  EXPECT_GT(goes(Lab(std::get<Snapshot>(
                decode_snapshot(encode_snapshot(lab.world(), lab.simulation().save_parts()))))),
            100);
  EXPECT_GT(goes(Lab(write_scene(lab.simulation()))), 100);
  const Snapshot clip = copy_of(lab.simulation(), {200, 40, 380, 80});
  for (const bool mirrored : {false, true}) {
    Lab other(Size{600, 80});
    const auto commands = commands_to_paste(turned(clip, {mirrored}), {220, 30}, {600, 80});
    for (const Command& command : std::get<0>(commands))
      other.simulation().apply(PlayerId{1}, command);
    EXPECT_GT(goes(std::move(other)) * (mirrored ? -1 : 1), 100);
  }
}

TEST(Hand, ItsPlanIsWhatAPressThenDoes) {
  Lab lab(Size{200, 80});
  draw_disc(lab, "coal", {50, 71}, 8);
  lab.fill("wood", {40, 55, 100, 63});
  const Handle press{Handling::motor, {52, 72}};
  const HandPlan plan = press.plan(lab.world(), lab.pieces(), lab.simulation().joints());
  EXPECT_TRUE(lab.pieces().all().empty());
  lab.simulation().apply(PlayerId{1}, press);
  EXPECT_EQ(plan.deed, Deed::hinge);
  EXPECT_EQ(lab.joints().at(0).ends[0], plan.at);
  EXPECT_EQ(lab.pieces().piece_at(plan.cells.front())->size(), plan.cells.size());
  EXPECT_EQ(lab.pieces().piece_at(plan.partner.front())->size(), plan.partner.size());
}

TEST(PiecesAndMachines, ABeltCarriesOneEitherWay) {
  for (const auto& [belt, way] : {std::pair("conveyor-right", 1), std::pair("conveyor-left", -1)}) {
    Lab lab(Size{300, 60});
    lab.fill(belt, {0, 50, 300, 53});
    add_loose(lab, "wood", {140, 30, 160, 44});
    lab.run(120);
    EXPECT_NEAR((car_x(lab) - 150) * way, 55, 12) << belt;
  }
}

TEST(PiecesAndMachines, APistonPushesOneSquarelyAlongAndUp) {
  Lab along(Size{200, 60});
  along.fill("piston-right", {20, 56, 22, 60});
  add_loose(along, "iron", {26, 36, 46, 60});
  ASSERT_TRUE(along.settles(600));
  EXPECT_NEAR(along.bounds("iron").left, 70, 2);
  EXPECT_EQ(along.bounds("iron").width(), 20);

  Lab up(Size{100, 120});
  up.fill("piston-up", {44, 118, 56, 120});
  add_loose(up, "iron", {40, 105, 60, 117});
  ASSERT_TRUE(up.settles(600));
  EXPECT_NEAR(up.bounds("iron").bottom, 70, 2);
  EXPECT_EQ(up.bounds("iron").height(), 12);
}

TEST(PiecesAndMachines, AMagnetLiftsIronAndNotCopperUntilItIsSwitchedOff) {
  Lab lab(Size{160, 80});
  lab.fill("magnet", {20, 46, 140, 52});
  add_loose(lab, "iron", {40, 70, 50, 80});
  add_loose(lab, "copper", {100, 70, 110, 80});
  ASSERT_TRUE(lab.settles(600));
  EXPECT_EQ(lab.bounds("iron").top, 52);
  EXPECT_EQ(lab.bounds("copper").bottom, 80);
  lab.fill("wire", {10, 46, 20, 47});
  ASSERT_TRUE(lab.settles(600));
  EXPECT_EQ(lab.bounds("iron").bottom, 80);
}

TEST(PiecesAndMachines, OnePressesASwitchOrAButton) {
  for (const char* pad : {"switch", "button"}) {
    Lab lab(Size{120, 80});
    if (pad == std::string_view("switch")) lab.fill("battery", {18, 60, 20, 61});
    lab.fill(pad, {20, 60, 50, 61});
    lab.fill("wire", {50, 60, 60, 61});
    lab.fill("piston-right", {60, 60, 61, 61});
    lab.run(30);
    ASSERT_EQ(lab.count("piston-rod"), 0) << pad;
    add_loose(lab, "stone", {28, 20, 42, 30});
    EXPECT_TRUE(lab.makes("piston-rod", 120)) << pad;
    lab.fill("empty", {0, 0, 120, 60});
    EXPECT_TRUE(lab.uses_up("piston-rod", 200)) << pad;
  }
}

Lab balloon_of(std::string_view gas, int skin) {
  Lab lab(Size{160, 400});
  draw_disc(lab, "paper", {80, 330}, 36);
  draw_disc(lab, "empty", {80, 330}, 36 - skin);
  lab.simulation().apply(the_room,
                         Shape{Figure::fill, false, {material_named(gas)}, {80, 330}, {80, 330}});
  use_hand(lab, Handling::loosen, {80, 294});
  add_loose(lab, "wood", {70, 390, 90, 398});
  join(lab, JointKind::rope, {80, 366}, {80, 390});
  return lab;
}

TEST(Balloons, OfLightGasLiftALoadAndOfAirDoNot) {
  for (const char* gas : {"helium", "hydrogen", "empty"}) {
    Lab lab = balloon_of(gas, 2);
    lab.run(600);
    EXPECT_EQ(lab.bounds("paper").top < 5, gas != std::string_view("empty")) << gas;
    EXPECT_EQ(lab.bounds("wood").top < 120, gas != std::string_view("empty")) << gas;
  }
}

TEST(Balloons, OneThatIsHoledAtTheTopComesDown) {
  Lab lab = balloon_of("helium", 2);
  lab.run(10);
  const Rect skin = lab.bounds("paper");
  lab.fill("empty", {skin.left, skin.top, skin.right, skin.top + 14});
  lab.run(900);
  EXPECT_GE(lab.bounds("wood").bottom, 398);
}

TEST(Balloons, HotAirLiftsAnOpenEnvelopeOnlyWithItsBurner) {
  for (const char* burner : {"heater", "stone"}) {
    Lab lab(Size{200, 400});
    draw_disc(lab, "sponge", {100, 320}, 44);
    draw_disc(lab, "empty", {100, 320}, 41);
    lab.fill("empty", {84, 350, 117, 370});
    use_hand(lab, Handling::loosen, {100, 277});
    add_loose(lab, burner, {94, 352, 107, 355});
    join(lab, JointKind::weld, {82, 358}, {94, 353});
    lab.run(900);
    EXPECT_EQ(lab.bounds("sponge").top < 150, burner == std::string_view("heater"))
        << lab.bounds("sponge").top;
  }
}

TEST(Rockets, OneFliesTheWayThatItPointsAndAFanLiftsAPlank) {
  Lab lab(Size{200, 600});
  lab.fill("tin", {92, 540, 109, 590});
  lab.fill("propellant", {94, 548, 107, 590});
  lab.fill("wall", {80, 592, 94, 600});
  lab.fill("wall", {107, 592, 120, 600});
  use_hand(lab, Handling::loosen, {100, 542});
  lab.fill("fire", {94, 591, 107, 600});
  EXPECT_TRUE(lab.runs_until(400, [&] { return place_of(lab).y < 100; }));

  Lab fan(Size{200, 300});
  fan.fill("wood", {80, 250, 120, 254});
  fan.fill("fan-down", {90, 254, 110, 257});
  use_hand(fan, Handling::loosen, {100, 251});
  EXPECT_TRUE(fan.runs_until(400, [&] { return place_of(fan).y < 50; }));
}

TEST(Cargo, ACreatureRidesOnAPieceAndIsNotInItsWay) {
  Lab lab(Size{500, 80});
  add_car(lab, {30, 80});
  lab.fill("rabbit", {50, 54, 51, 55});
  lab.fill("grass", {150, 76, 200, 80});
  lab.run(60);
  EXPECT_GT(lab.bounds("rabbit").left, 80);
  EXPECT_LT(lab.bounds("rabbit").top, 60);
  EXPECT_TRUE(lab.runs_until(300, [&] { return car_x(lab) > 300; }));
}

TEST(Cargo, CountsInTheWeightOfASealedCan) {
  for (const char* cargo : {"empty", "sand"}) {
    Lab lab(Size{160, 200});
    lab.fill("water", {0, 80, 160, 200});
    lab.fill("wood", {60, 30, 100, 70});
    lab.fill(cargo, {63, 33, 97, 67});
    use_hand(lab, Handling::loosen, {60, 30});
    lab.run(900);
    EXPECT_EQ(lab.bounds("wood").bottom > 195, cargo == std::string_view("sand"));
  }
}

TEST(RiggedStarters, DoWhatTheySay) {
  const auto start = [](std::string_view name) {
    return Lab(starter_snapshot(latest_rules(), *find_starter(name), 1));
  };
  Lab siege = start("siege");
  siege.run(400);
  EXPECT_LT(siege.count("wood", {540, 330, 940, 365}), 800);
  Lab bridge = start("bridge");
  bridge.run(600);
  EXPECT_GT(bridge.count("coal", {700, 300, 1024, 400}), 600);
  Lab crane = start("crane");
  crane.run(420);
  EXPECT_GT(crane.count("iron", {500, 160, 680, 320}), 380);
  const size_t joints = crane.joints().size();
  crane.run(400);
  EXPECT_EQ(crane.joints().size(), joints);
  EXPECT_EQ(crane.count("glass", {500, 480, 680, 484}), 720);
  Lab balloons = start("balloons");
  balloons.run(270);
  EXPECT_GT(balloons.count("magnesium", {0, 0, 1024, 350}), 0);
  EXPECT_GT(balloons.count("helium", {0, 0, 400, 300}), 9000);
}

TEST(RiggedStarters, WorkInSmallAndUprightRooms) {
  for (const Size size : {Size{512, 288}, Size{384, 640}, Size{640, 480}}) {
    SCOPED_TRACE(size.width);
    const auto start = [&](std::string_view name) {
      return Lab(starter_snapshot(latest_rules(), *find_starter(name), 1, size));
    };
    const auto scaled = [&](Rect r) {
      const auto across = [&](int x) { return x * size.width / starter_size.width; };
      const auto down = [&](int y) { return size.height - across(starter_size.height - y); };
      return Rect{across(r.left), down(r.top), across(r.right), down(r.bottom)};
    };
    Lab siege = start("siege");
    const Rect barrel = scaled({60, 420, 160, 520});
    const Rect roofs = scaled({540, 330, 940, 365});
    const int on_roofs = siege.count("wood", roofs);
    ASSERT_GT(siege.count("iron", barrel), 0);
    siege.run(400);
    EXPECT_EQ(siege.count("iron", barrel), 0);
    EXPECT_LT(siege.count("wood", roofs), on_roofs * 3 / 4);

    Lab bridge = start("bridge");
    bridge.run(600);
    EXPECT_GT(bridge.count("coal", scaled({700, 300, 1024, 400})), bridge.count("coal") * 3 / 4);

    Lab crane = start("crane");
    crane.run(420);
    EXPECT_GT(crane.count("iron", scaled({500, 140, 680, 440})), 0);

    Lab balloons = start("balloons");
    balloons.run(270);
    EXPECT_GT(balloons.count("helium", scaled({0, 0, 400, 300})), balloons.count("helium") / 2);
  }
}

TEST(RiggedStarters, KeepTheirRopesInTheLargestRoom) {
  constexpr Size largest{2048, 1152};
  for (const auto& [name, ticks] : {std::pair("siege", 90), {"crane", 300}, {"bridge", 600}}) {
    Lab lab(starter_snapshot(latest_rules(), *find_starter(name), 1, largest));
    const size_t joints = lab.joints().size();
    ASSERT_GT(joints, 0U);
    lab.run(ticks);
    EXPECT_EQ(lab.joints().size(), joints) << name;
    for (const int x : {0, largest.width - 1})
      EXPECT_EQ(lab.at(x, largest.height - 1), "concrete") << name;
  }
}

TEST(RiggedStarters, TheSiegeFellsItsTowersInLargeRooms) {
  for (const Size size : {Size{1280, 720}, Size{1536, 864}, Size{2048, 1152}}) {
    Lab lab(starter_snapshot(latest_rules(), *find_starter("siege"), 1, size));
    const Rect high{size.width / 2, 0, size.width, size.height - 210};
    ASSERT_GT(lab.count("wood", high), 1000);
    lab.run(400);
    EXPECT_EQ(lab.count("wood", high), 0) << size.width;
  }
}

TEST(RiggedStarters, TheRocketLeavesItsPadInRoomsOfEverySize) {
  for (const Size size : {Size{512, 288}, Size{384, 640}, Size{1536, 864}, Size{2048, 1152}}) {
    Lab lab(starter_snapshot(latest_rules(), *find_starter("balloons"), 1, size));
    const Rect sky{0, 0, size.width, size.height - std::min(size.width, 1024) / 10 - 50};
    const int hull = lab.count("magnesium");
    ASSERT_EQ(lab.count("magnesium", sky), 0);
    for (int tick = 0; tick < 480 && lab.count("magnesium", sky) < hull / 4; tick += 10)
      lab.run(10);
    EXPECT_GE(lab.count("magnesium", sky), hull / 4) << size.width;
  }
}

}  // namespace
}  // namespace sandlot
