// The law of the medium: a machine does the same in air, in any gas and under any liquid.
#include "tests/support/solid_scenes.hpp"

namespace sandlot {
namespace {

// Each trial builds its machine in a tank of this size, which is filled from row 30 down.
constexpr Size tank{120, 100};
constexpr Rect right_end{90, 0, 120, 100};

struct Trial {
  const char* name;
  bool (*works)(Lab& lab);
};

void put_at(Lab& lab, std::string_view name, Point at) {
  lab.fill(name, {at.x, at.y, at.x + 1, at.y + 1});
}

void teach(Lab& lab, std::string_view machine, std::string_view learnt, Rect area) {
  lab.fill(machine, area);
  for (Point p{0, area.top}; p.y < area.bottom; ++p.y) {
    for (p.x = area.left; p.x < area.right; ++p.x) {
      Cell cell = lab.world().cell(p);
      cell.state.life = static_cast<uint8_t>(material_named(learnt));
      lab.world().put(p, cell);
    }
  }
}

bool arrives(Lab& lab, std::string_view load, Rect where, int cells) {
  return lab.runs_until(900, [&] { return lab.count(load, where) >= cells; });
}

// A roof keeps a creature from floating off.
bool belt_carries(Lab& lab, std::string_view load, Rect area) {
  lab.fill("conveyor-right", {0, 98, 100, 100});
  if (area.height() == 1) lab.fill("wall", {0, 96, 100, 97});
  lab.fill(load, area);
  if (lab.world().rules().sets().structural.contains(material_named(load)))
    use_hand(lab, Handling::loosen, {area.left, area.top});
  return arrives(lab, load, right_end, area.width() * area.height() * 3 / 4);
}

bool piston_pushes(Lab& lab, std::string_view load, Rect area) {
  lab.fill("piston-right", {42, 88, 44, 100});
  lab.fill(load, area);
  if (lab.world().rules().sets().structural.contains(material_named(load)))
    use_hand(lab, Handling::loosen, {area.left, area.top});
  return arrives(lab, load, right_end, area.width() * area.height() * 3 / 4) &&
         arrives(lab, "piston-rod", {0, 0, 120, 100}, 12 * 48);
}

// Only the exit is in the medium, or that would come through too.
bool portal_delivers(Lab& lab, std::string_view load, Rect area) {
  lab.fill("wall", {0, 0, 22, 22});
  lab.fill("empty", {1, 1, 21, 20});
  lab.fill("portal-in", {1, 20, 21, 21});
  lab.fill("portal-out", {100, 70, 104, 72});
  lab.fill(load, area);
  return arrives(lab, load, {40, 0, 120, 100}, area.width() * area.height());
}

bool screen_passes(Lab& lab, std::string_view screen, std::string_view load) {
  lab.fill("wall", {40, 40, 62, 60});
  lab.fill(load, {41, 55, 61, 59});
  screen == "filter" ? teach(lab, screen, load, {41, 59, 61, 60})
                     : lab.fill(screen, {41, 59, 61, 60});
  return arrives(lab, load, {0, 60, 120, 100}, 78);
}

// The sensor is at the floor, with a lamp buried beside it.
bool lights_lamp(Lab& lab, std::string_view sensor) {
  lab.fill(sensor, {100, 90, 104, 100});
  lab.fill("led", {104, 96, 106, 100});
  return lab.runs_until(600, [&] { return lab.world().cell(Point{105, 99}).state.life != 0; });
}

constexpr std::array trials{
    Trial{"a belt, on grains",
          [](Lab& lab) {
            return belt_carries(lab, "gravel", {10, 95, 16, 98});
          }},
    Trial{"a belt, on liquid",
          [](Lab& lab) {
            return belt_carries(lab, "mercury", {10, 97, 18, 98});
          }},
    Trial{"a belt, on a creature",
          [](Lab& lab) {
            return belt_carries(lab, "person", {10, 97, 12, 98});
          }},
    Trial{"a belt, on a piece",
          [](Lab& lab) {
            return belt_carries(lab, "iron", {10, 90, 20, 98});
          }},
    Trial{"a piston, on grains",
          [](Lab& lab) {
            return piston_pushes(lab, "gravel", {46, 96, 52, 100});
          }},
    Trial{"a piston, on liquid",
          [](Lab& lab) {
            lab.fill("wall", {42, 98, 104, 99});
            lab.fill("piston-right", {42, 99, 44, 100});
            lab.fill("mercury", {44, 99, 52, 100});
            return arrives(lab, "mercury", right_end, 8);
          }},
    Trial{"a piston, on a piece",
          [](Lab& lab) {
            return piston_pushes(lab, "iron", {46, 90, 56, 100});
          }},
    Trial{"a portal, on grains",
          [](Lab& lab) {
            return portal_delivers(lab, "gravel", {5, 10, 15, 14});
          }},
    Trial{"a portal, on liquid",
          [](Lab& lab) {
            return portal_delivers(lab, "mercury", {5, 10, 15, 14});
          }},
    Trial{"a portal, on a creature",
          [](Lab& lab) {
            return portal_delivers(lab, "person", {9, 10, 10, 11});
          }},
    Trial{"a valve, on grains", [](Lab& lab) { return screen_passes(lab, "valve", "gravel"); }},
    Trial{"a sieve, on liquid", [](Lab& lab) { return screen_passes(lab, "sieve", "mercury"); }},
    Trial{"a filter, which lets nothing else in",
          [](Lab& lab) {
            return screen_passes(lab, "filter", "gravel") &&
                   lab.count("empty", {41, 55, 61, 59}) >= 78;
          }},
    Trial{"a cloner, of grains",
          [](Lab& lab) {
            teach(lab, "cloner", "gravel", {100, 60, 104, 62});
            return arrives(lab, "gravel", right_end, 200);
          }},
    Trial{"a cloner, of gas",
          [](Lab& lab) {
            teach(lab, "cloner", "helium", {100, 60, 104, 62});
            return arrives(lab, "helium", {0, 0, 120, 30}, 100);
          }},
    Trial{"a void, on grains and a creature",
          [](Lab& lab) {
            lab.fill("wall", {50, 60, 62, 100});
            lab.fill("void", {51, 98, 61, 99});
            lab.fill("gravel", {51, 90, 61, 98});
            put_at(lab, "person", {55, 97});
            return lab.uses_up("gravel", 300) && lab.count("person") == 0;
          }},
    Trial{"a magnet, on filings",
          [](Lab& lab) {
            lab.fill("magnet", {50, 74, 70, 78});
            lab.fill("iron-filings", {54, 98, 66, 100});
            return arrives(lab, "clinging-filings", {0, 0, 120, 90}, 20);
          }},
    Trial{"a magnet, on a piece",
          [](Lab& lab) {
            lab.fill("magnet", {40, 74, 80, 80});
            add_loose(lab, "iron", {55, 92, 65, 100});
            return arrives(lab, "iron", {0, 80, 120, 90}, 70);
          }},
    Trial{"a laser and its sensor, through glass",
          [](Lab& lab) {
            lab.fill("laser-right", {0, 94, 2, 95});
            lab.fill("glass", {97, 90, 100, 100});
            return lights_lamp(lab, "light-sensor");
          }},
    Trial{"a heat sensor",
          [](Lab& lab) {
            lab.fill("heater", {96, 96, 100, 100});
            return lights_lamp(lab, "heat-sensor");
          }},
    Trial{"a pressure sensor",
          [](Lab& lab) {
            lab.fill("wall", {0, 0, 120, 1});
            lab.fill("wall", {0, 80, 120, 81});
            lab.fill("empty", {0, 81, 120, 88});
            lab.fill("pump", {20, 81, 28, 85});
            return lights_lamp(lab, "pressure-sensor");
          }},
    Trial{"a switch, under a piece",
          [](Lab& lab) {
            lab.fill("battery", {96, 98, 100, 100});
            add_loose(lab, "iron", {98, 80, 106, 90});
            return lights_lamp(lab, "switch");
          }},
};

TEST(MediumLaw, EachMachineWorksInAirInGasAndUnderLiquid) {
  for (const auto& [name, works] : trials) {
    for (const char* medium :
         {"empty", "carbon-dioxide", "water", "vinegar", "indicator", "syrup"}) {
      Lab lab(tank);
      lab.fill(medium, {0, 30, tank.width, tank.height});
      EXPECT_TRUE(works(lab)) << name << ", in " << medium;
    }
  }
}

TEST(Machines, ALightSensorIgnoresABeamThatPassesBy) {
  Lab lab(tank);
  lab.fill("laser-right", {0, 89, 2, 90});
  EXPECT_FALSE(lights_lamp(lab, "light-sensor"));
}

TEST(Machines, APressureSensorFeelsDeepWaterAndNotShallow) {
  for (const int surface : {40, 85}) {
    Lab lab(tank);
    lab.fill("water", {0, surface, tank.width, tank.height});
    EXPECT_EQ(lights_lamp(lab, "pressure-sensor"), surface == 40);
  }
}

TEST(Machines, AnIdlePistonLeavesAnothersRodAlone) {
  for (const bool facing : {true, false}) {
    Lab lab(Size{60, 60});
    lab.fill("piston-right", {0, 30, 2, 33});
    lab.fill(facing ? "piston-left" : "piston-down",
             facing ? Rect{22, 30, 24, 33} : Rect{20, 28, 23, 30});
    put_at(lab, "wire", facing ? Point{24, 31} : Point{21, 27});
    ASSERT_TRUE(lab.settles(600));
    EXPECT_EQ(lab.count("piston-rod"), facing ? 60 : 144);
    put_at(lab, "wire", {0, 29});
    ASSERT_TRUE(lab.settles(600));
    EXPECT_EQ(lab.count("piston-rod"), 0) << lab.text();
  }
}

TEST(Machines, ASyringeSquirts) {
  Lab lab(Size{260, 80});
  lab.fill("wall", {0, 38, 64, 56});
  lab.fill("water", {2, 40, 50, 54});
  lab.fill("water", {50, 46, 64, 48});
  lab.fill("piston-right", {0, 40, 2, 54});
  lab.fill("wall", {110, 60, 111, 80});
  lab.run(160);
  EXPECT_GT(lab.count("water", {111, 0, 260, 80}), 400) << lab.text();
}

TEST(Machines, AirGoesThroughASieveAndAnOpenValveButNotAShutOne) {
  for (const std::string_view lid : {"sieve", "valve", "shut"}) {
    const auto jar = [&] {
      Lab lab(Size{64, 64});
      lab.fill("wall", {8, 24, 56, 64});
      lab.fill("empty", {12, 28, 52, 60});
      lab.fill(lid == "shut" ? "valve" : lid, {12, 24, 52, 28});
      if (lid == "shut") put_at(lab, "wire", {12, 23});
      return lab;
    };
    Lab pumped = jar();
    pumped.fill("pump", {30, 56, 34, 60});
    pumped.run(400);
    EXPECT_EQ(pumped.air().pressure_at({20, 34}) > atmosphere, lid == "shut") << lid;
    Lab burning = jar();
    burning.fill("coal", {14, 56, 50, 60});
    burning.fill("hot-coal", {14, 55, 50, 56});
    burning.run(700);
    EXPECT_EQ(burning.count("hot-coal") == 0, lid == "shut") << lid;
  }
}

TEST(Machines, AWaterPumpLiftsAPondSteadilyFromItsBedOrThroughAPipe) {
  for (const int pump : {196, 120}) {
    Lab lab(Size{200, 200});
    lab.fill("water", {0, 160, 200, 200});
    lab.fill("wall", {96, 40, 108, pump == 196 ? 196 : 180});
    lab.fill("empty", {99, 40, 105, pump == 196 ? 196 : 180});
    lab.fill("water-pump", {99, pump, 105, pump + 4});
    // A basin round the top of the pipe.
    lab.fill("wall", {20, 10, 21, 81});
    lab.fill("wall", {183, 10, 184, 81});
    for (const Rect floor : {Rect{20, 80, 96, 81}, Rect{108, 80, 184, 81}}) lab.fill("wall", floor);
    const int water = lab.count("water");
    int lifted = 0;
    lab.run(400);
    for (int spell = 0; spell < 4; ++spell) {
      const int before = std::exchange(lifted, lab.count("water", {0, 0, 200, 80}));
      EXPECT_GT(lifted - before, spell == 0 ? 0 : 300) << pump << lab.text();
      lab.run(200);
    }
    EXPECT_EQ(lab.count("water"), water);
  }
}

TEST(Machines, AFanUnderWaterMakesACurrent) {
  Lab lab(Size{160, 80});
  lab.fill("water", {0, 20, 160, 80});
  lab.fill("fan-right", {20, 44, 24, 60});
  lab.run(60);
  EXPECT_GT(lab.simulation().flow().moved_by({}, {44, 52}).drift, 2);
}

TEST(Machines, AClonerPushesLavaUpAPipeWithoutItsFreezing) {
  Lab lab(Size{80, 120});
  lab.fill("stone", {30, 50, 50, 120});
  lab.fill("lava", {37, 50, 43, 116});
  teach(lab, "cloner", "lava", {37, 116, 43, 118});
  lab.run(1800);
  EXPECT_GT(lab.count("lava", {37, 50, 43, 116}), 350);
  EXPECT_GT(lab.count("lava", {0, 0, 30, 120}) + lab.count("stone", {0, 0, 30, 120}), 300);
}

}  // namespace
}  // namespace sandlot
