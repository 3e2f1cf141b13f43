// Gates, sensors and the machines that they switch.
#include "common/scene/starters.hpp"
#include "common/state/marks.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

Lab circuit(const std::string& picture) {
  return Lab(R"(B = battery
                _ = wire
                I = iron
                l = led
                t = toggle
                b = button
                + = crossing
                n = inverter
                d = diode
                y = delay
                h = latch
                r = relay
                )" +
             picture);
}

bool is_on(Lab& lab, int x, int y) { return is_powered(lab.world().cell(Point{x, y}).state); }

void push(Lab& lab, Point at, int ticks = 6) {
  lab.simulation().apply({}, Press{at});
  lab.run(ticks);
}

TEST(Circuits, AButtonGivesPowerForAMomentAndAToggleUntilItIsPressedAgain) {
  Lab lab = circuit("bb__l\n.....\ntt__l");
  push(lab, {0, 0});
  push(lab, {0, 2});
  EXPECT_TRUE(is_on(lab, 4, 0) && is_on(lab, 4, 2));
  ASSERT_TRUE(lab.settles(100));
  EXPECT_TRUE(!is_on(lab, 4, 0) && is_on(lab, 4, 2));
  push(lab, {1, 2});
  EXPECT_FALSE(is_on(lab, 4, 2));
}

TEST(Circuits, WiresCrossAtACrossingAndJoinAtACorner) {
  Lab lab = circuit(R"(...l......
                       ..+++.....
                       B_+++__...
                       ..+++.._..
                       ...l...._l)");
  lab.run(1);
  EXPECT_TRUE(is_on(lab, 9, 4));
  EXPECT_FALSE(is_on(lab, 3, 0) || is_on(lab, 3, 4));
}

TEST(Circuits, ADiodePassesPowerOneWayAndARelayOnlyWhileItIsOn) {
  Lab lab = circuit(R"(BId_l
                       .....
                       B_dIl
                       .....
                       B_r_l
                       ..I..
                       ..t..)");
  lab.run(5);
  EXPECT_TRUE(is_on(lab, 4, 0));
  EXPECT_FALSE(is_on(lab, 4, 2));
  Lab relay = circuit("B__rrr__l\n...rrr...\n....I....\n....t....");
  relay.run(5);
  EXPECT_FALSE(is_on(relay, 8, 0));
  push(relay, {4, 3});
  EXPECT_TRUE(is_on(relay, 8, 0));
}

TEST(Circuits, ADelayIsHalfASecondLateAndALatchFlipsAtEachPulse) {
  Lab lab = circuit("tIy_l\n.....\nbIh_l");
  push(lab, {0, 0}, 25);
  EXPECT_FALSE(is_on(lab, 4, 0));
  lab.run(10);
  EXPECT_TRUE(is_on(lab, 4, 0));
  for (const bool expected : {true, false, true}) {
    push(lab, {0, 2}, 40);
    EXPECT_EQ(is_on(lab, 4, 2), expected);
  }
}

TEST(Circuits, AHalfAdderSettlesInATenthOfASecond) {
  // The carry is neither input's opposite. The sum is neither the carry nor both inputs off.
  Lab lab = circuit(R"(t_In_..............
                       _..._..............
                       _...___In___Id_....
                       _..._....._..._....
                       _..._.....l...__Inn
                       _..._........._..._
                       _..._........._...l
                       _..._........._....
                       _..._........._....
                       _.._.........._....
                       _.n...........n....
                       _.I...........I....
                       _.t_Id_________....
                       _............._....
                       ____Id_________....)");
  for (const int inputs : {1, 3, 2, 0}) {
    const auto set = [&](Point toggle, bool on) {
      if (((lab.world().cell(toggle).state.life & output_bit) != 0) != on) push(lab, toggle, 0);
    };
    set({0, 0}, (inputs & 1) != 0);
    set({2, 12}, (inputs & 2) != 0);
    lab.run(6);
    EXPECT_EQ(is_on(lab, 10, 4), inputs == 3) << inputs;
    EXPECT_EQ(is_on(lab, 18, 6), inputs == 1 || inputs == 2) << inputs;
  }
}

TEST(Circuits, SensorsAnswerToHeatPressureLightAndAMaterial) {
  for (const auto& [sensor, cause] : {std::pair("heat-sensor", "heater"),
                                      {"pressure-sensor", "pump"},
                                      {"light-sensor", "laser-right"},
                                      {"detector", "sand"}}) {
    Lab lab(Size{40, 24});
    lab.fill("wall", {0, 0, 40, 24});
    lab.fill("empty", {4, 4, 20, 20});
    lab.fill(sensor, {20, 4, 22, 20});
    lab.fill("led", {22, 4, 24, 20});
    lab.run(60);
    EXPECT_FALSE(is_on(lab, 23, 10)) << sensor;
    const int x = sensor[0] == 'h' || sensor[0] == 'd' ? 18 : 4;
    lab.fill(cause, {x, 8, x + 2, 20});
    EXPECT_TRUE(lab.runs_until(300, [&] { return is_on(lab, 23, 10); })) << sensor;
  }
}

// Puts a toggle at the world's corner, with a wire along the top row.
void wire_up(Lab& lab, int length) {
  lab.fill("wire", {1, 0, length, 1});
  lab.fill("toggle", {0, 0, 1, 1});
}

TEST(Machines, AWireSwitchesHeatersCoolersClonersFansAndPumps) {
  for (const std::string_view name :
       {"heater", "furnace", "cooler", "cloner", "fan-down", "pump"}) {
    Lab lab(Size{48, 48});
    lab.fill(name, {16, 1, 28, 9}, room_celsius);
    wire_up(lab, 20);
    if (name == "cloner")
      lab.world().put(Point{20, 8},
                      {material_named(name), {.life = static_cast<uint8_t>(material::sand)}});
    ASSERT_TRUE(lab.settles(20'000)) << name;
    const int sand = lab.count("sand");
    const auto works = [&] {
      return std::abs(lab.celsius(20, 4) - room_celsius) > 100 || lab.count("sand") > sand ||
             !lab.air().asleep();
    };
    EXPECT_FALSE(lab.runs_until(60, works)) << name;
    push(lab, {0, 0});
    EXPECT_TRUE(lab.runs_until(60, works)) << name;
  }
}

TEST(Machines, AMotorObeysAWireNearItsRim) {
  Lab lab(Size{60, 60});
  lab.fill("wood", {15, 18, 45, 23});
  lab.simulation().apply({}, Handle{Handling::motor, {30, 20}});
  wire_up(lab, 40);
  lab.run(200);
  const int angle = lab.pieces().all().at(0).motion.angle;
  lab.run(20);
  EXPECT_EQ(lab.pieces().all().at(0).motion.angle, angle);
  push(lab, {0, 0}, 30);
  EXPECT_NE(lab.pieces().all().at(0).motion.spin, 0);
}

TEST(Machines, ValvesSievesAndFiltersLetThroughWhatTheyShould) {
  for (const std::string_view name : {"valve", "sieve", "filter"}) {
    Lab lab(Size{12, 60});
    lab.fill(name, {0, 20, 12, 24});
    lab.fill("gravel", {0, 19, 12, 20});
    lab.run(1);
    lab.fill("sand", {0, 14, 12, 16});
    lab.fill("oil", {0, 10, 12, 14});
    ASSERT_TRUE(lab.settles()) << name;
    const Rect under{0, 24, 12, 60};
    EXPECT_EQ(lab.count("gravel", under), name == "sieve" ? 0 : 12) << name;
    EXPECT_EQ(lab.count("sand", under), name == "valve" ? 24 : 0) << name;
    EXPECT_EQ(lab.count("oil", under), name == "filter" ? 0 : 48) << name;
  }
}

TEST(Machines, APistonPushesSandAndDrawsItsRodBack) {
  Lab lab(Size{90, 6});
  lab.fill("wall", {10, 0, 90, 1});
  lab.fill("piston-right", {2, 1, 6, 6});
  wire_up(lab, 3);
  lab.fill("sand", {12, 3, 20, 6});
  push(lab, {0, 0});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("sand", {54, 0, 90, 6}), 24) << lab.text();
  push(lab, {0, 0});
  EXPECT_TRUE(lab.uses_up("piston-rod", 200));
}

TEST(Machines, AConveyorCarriesItsLoadItsOwnWay) {
  for (const std::string_view name : {"conveyor-left", "conveyor-right"}) {
    Lab lab(Size{100, 40});
    lab.fill(name, {30, 10, 70, 12});
    lab.fill("sand", {46, 7, 54, 10});
    ASSERT_TRUE(lab.settles());
    EXPECT_EQ(lab.count("sand", {0, 20, 50, 40}), name == "conveyor-left" ? 24 : 0);
    EXPECT_EQ(lab.count("sand", {0, 20, 100, 40}), 24);
  }
}

TEST(Machines, AMagnetPicksFilingsOutOfSandAndDropsThem) {
  Lab lab(Size{20, 26});
  lab.fill("magnet", {1, 1, 20, 4});
  wire_up(lab, 3);
  lab.fill("sand", {0, 20, 20, 26});
  lab.fill("iron-filings", {5, 23, 15, 25});
  push(lab, {0, 0});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("clinging-filings", {0, 4, 20, 10}), 20) << lab.text();
  push(lab, {0, 0});
  EXPECT_EQ(lab.count("iron-filings"), 20);
}

TEST(Machines, APortalPassesThingsToOneOfItsOwnColour) {
  Lab lab(Size{60, 40});
  lab.fill("portal-in", {0, 38, 20, 40});
  lab.fill("portal-out", {28, 2, 32, 4});
  lab.fill("portal-out", {48, 2, 52, 4});
  lab.fill("dye-red", {29, 1, 30, 2});
  for (const int x : {20, 40}) lab.fill("wall", {x, 0, x + 1, 40});
  lab.run(10);
  lab.fill("water", {0, 30, 20, 38});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("water", {41, 0, 60, 40}), 160);
}

TEST(Machines, ALaserGoesThroughGlassTurnsAtAMirrorAndLightsAFuse) {
  Lab lab(Size{80, 60});
  lab.fill("laser-right", {2, 10, 6, 11});
  lab.fill("glass", {20, 0, 24, 60});
  for (int i = -5; i <= 5; ++i) lab.fill("mirror", {50 + i, 10 + i, 52 + i, 11 + i});
  lab.run(2);
  EXPECT_GT(lab.count("beam", {45, 20, 55, 60}), 35) << lab.text();
  lab.fill("fuse", {40, 50, 60, 52});
  EXPECT_TRUE(lab.makes("lit-fuse", 60));
  lab.fill("empty", {2, 10, 6, 11});
  EXPECT_TRUE(lab.uses_up("beam", 2));
}

TEST(Machines, SandBouncesOnRubber) {
  Lab lab(Size{200, 100});
  lab.fill("rubber", {0, 96, 200, 100});
  lab.fill("sand", {100, 0, 101, 1});
  ASSERT_TRUE(lab.runs_until(100, [&] { return lab.bounds("sand").top > 85; }));
  EXPECT_TRUE(lab.runs_until(40, [&] { return lab.bounds("sand").top < 60; }));
  EXPECT_TRUE(lab.settles());
}

TEST(Starters, TheCounterShowsEachDigitInTurn) {
  Lab lab(starter_snapshot(latest_rules(), *find_starter("counter"), 1));
  const auto shown = [&] {
    int segments = 0;
    int bit = 0;
    for (const Point p :
         {Point{840, 180}, {915, 250}, {915, 380}, {840, 445}, {770, 380}, {770, 250}, {840, 315}})
      segments |= int{is_on(lab, p.x, p.y)} << bit++;
    return segments;
  };
  for (const int digit : {0x06, 0x5b, 0x4f, 0x66}) {
    ASSERT_TRUE(lab.runs_until(130, [&] { return shown() == digit; })) << digit;
    lab.run(30);
    EXPECT_EQ(shown(), digit);
  }
}

TEST(Starters, TheSorterPutsEachPowderInItsOwnBin) {
  Lab lab(starter_snapshot(latest_rules(), *find_starter("sorter"), 1));
  lab.run(2000);
  int left = 300;
  for (const std::string_view name : {"sand", "rust", "gravel", "sugar"}) {
    const int in_its_bin = lab.count(name, {left, 300, left + 170, 500});
    EXPECT_GT(in_its_bin, 100) << name;
    EXPECT_GT(in_its_bin, lab.count(name, {0, 300, 1024, 500}) * 95 / 100) << name;
    left += 170;
  }
}

TEST(Starters, TheEnginesSteamKeepsItsWheelTurning) {
  Lab lab(starter_snapshot(latest_rules(), *find_starter("engine"), 1));
  lab.run(500);
  int turned = 0;
  for (int tick = 0; tick < 600; ++tick) {
    lab.run(1);
    turned -= lab.pieces().all().at(0).motion.spin;
  }
  EXPECT_GT(turned, full_turn);
}

}  // namespace
}  // namespace sandlot
