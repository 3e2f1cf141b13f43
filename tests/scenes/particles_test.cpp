// Particles, attraction, liquids that bounce or stick, and conditions on a reaction.
#include <fstream>

#include "common/scene/starters.hpp"
#include "server/formats/world_file.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/seeds.hpp"
#include "tests/support/solid_scenes.hpp"

namespace sandlot {
namespace {

std::string shipped_text(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(SANDLOT_SOURCE "/packs/shipped/" + name + ".toml").rdbuf();
  return text.str();
}

Lab toy_lab(Size size) {
  static const auto rules = rules_with_pack_text(latest_rules(), shipped_text("toys"));
  return Lab(World(*rules, size, 1));
}

void shoot(Lab& lab, std::string_view name, Point from, Point way) {
  lab.fill(name, {from.x, from.y, from.x + 1, from.y + 1});
  const Index at = lab.world().layout().index(from);
  lab.world().put_state(at, lab.world().state(at).at_speeds(way.x, way.y));
}

TEST(Particles, FlyStraightWhateverTheGravityAndTheWind) {
  Lab lab(Size{300, 200});
  lab.simulation().set_climate({.wind = -max_wind});
  shoot(lab, "neutron", {10, 180}, {16, -12});
  lab.run(30);
  EXPECT_NEAR(lab.bounds("neutron").left, 10 + 144, 8);
  EXPECT_NEAR(lab.bounds("neutron").top, 180 - 108, 8);
}

TEST(Particles, PassWhatTheirColumnSaysAndNeverWall) {
  for (const auto& [particle, screen, passes] :
       {std::tuple("photon", "glass", true), std::tuple("photon", "water", true),
        std::tuple("photon", "iron", false), std::tuple("neutron", "iron", true),
        std::tuple("neutron", "wall", false)}) {
    Lab lab(Size{200, 20});
    lab.simulation().set_climate({.gravity = 0});
    lab.fill(screen, {40, 0, 70, 20});
    shoot(lab, particle, {10, 10}, {20, 0});
    lab.run(10);
    EXPECT_EQ(lab.count(particle, {70, 0, 200, 20}), int{passes}) << particle << " " << screen;
    EXPECT_EQ(lab.count(screen), 600);
  }
}

TEST(Particles, APhotonIsTurnedByAMirrorAndLightsASensor) {
  Lab lab(Size{100, 100});
  for (int i = 0; i < 20; ++i) lab.fill("mirror", {60 + i, 10 + i, 63 + i, 11 + i});
  lab.fill("light-sensor", {60, 96, 80, 100});
  lab.fill("led", {80, 96, 82, 100});
  shoot(lab, "photon", {10, 20}, {20, 0});
  EXPECT_TRUE(lab.runs_until(30, [&] { return lab.world().cell(Point{81, 99}).state.life != 0; }));
  EXPECT_TRUE(lab.settles(200));
  EXPECT_EQ(lab.world().cell(Point{81, 99}).state.life, 0);
}

TEST(Nuclear, ASmallLumpOfPlutoniumFizzlesAndALargeOneExplodes) {
  for (const int radius : {5, 16}) {
    Lab lab(Size{300, 300});
    draw_disc(lab, "plutonium", {150, 150}, radius);
    for (int i = 0; i < 10; ++i) shoot(lab, "neutron", {120, 145 + i}, {20, 0});
    EXPECT_EQ(lab.uses_up("plutonium", 300), radius == 16);
  }
}

TEST(Nuclear, UraniumSplitsOnlyWithAModerator) {
  for (const char* beside : {"stone", "graphite"}) {
    Lab lab(Size{200, 200});
    lab.fill(beside, {60, 60, 140, 140});
    for (int x = 70; x < 130; x += 16) lab.fill("uranium", {x, 66, x + 5, 134});
    for (int i = 0; i < 30; ++i) shoot(lab, "neutron", {50, 85 + i}, {20, 0});
    EXPECT_EQ(lab.runs_until(100, [&] { return lab.celsius(104, 100) > 100; }),
              beside == std::string_view("graphite"));
  }
}

TEST(Starters, TheReactorIsHeldByItsRodsStopsAtItsToggleAndMeltsWithout) {
  const auto start = [] {
    return Lab(starter_snapshot(latest_rules(), *find_starter("reactor"), 1));
  };
  Lab held = start();
  const int fuel = held.count("uranium");
  EXPECT_TRUE(held.makes("piston-rod", 900));
  held.run(6000);
  EXPECT_EQ(held.count("uranium"), fuel);

  Lab stopped = start();
  stopped.simulation().apply(PlayerId{1}, Press{{404, 510}});
  stopped.run(1200);
  EXPECT_LT(stopped.celsius(524, 540), 40);

  Lab unguarded = start();
  unguarded.fill("empty", unguarded.bounds("heat-sensor"));
  EXPECT_TRUE(unguarded.makes("slag", 3000));
}

TEST(Attraction, ABlackHoleSwallowsGrainsLiquidGasCreaturesAndPiecesWithinItsReach) {
  Lab lab(Size{400, 120});
  draw_disc(lab, "black-hole", {100, 85}, 6);
  lab.fill("sand", {70, 114, 90, 120});
  lab.fill("smoke", {130, 70, 140, 80});
  lab.fill("person", {110, 119, 111, 120});
  add_loose(lab, "wood", {116, 110, 126, 120});
  lab.fill("gravel", {300, 114, 320, 120});
  lab.run(400);
  EXPECT_LT(lab.count("sand"), 25) << lab.text();
  EXPECT_EQ(lab.count("person") + lab.count("wood"), 0) << lab.text();
  EXPECT_EQ(lab.count("gravel"), 120);
}

TEST(Attraction, ASmallBlackHoleLiftsCreaturesAllTheWay) {
  Lab lab(Size{100, 60});
  lab.fill("black-hole", {48, 40, 52, 44});
  lab.fill("person", {44, 59, 56, 60});
  EXPECT_TRUE(lab.uses_up("person", 600)) << lab.text();
}

TEST(Toys, ACharacterComesToRestByAMoonletAndCanStartAgainClearOfIt) {
  for (uint32_t seed = 0; seed < seeds(20); ++seed) {
    Random random(seed);
    Lab lab = toy_lab({400, 160});
    const Spawn spawn{{random.between(150, 250), 159}};
    lab.simulation().apply({}, spawn);
    const Point middle{200, random.between(60, 150)};
    for (int part = 0; part < 2; ++part) {
      const Point half{random.between(3, 9), random.between(3, 9)};
      lab.fill("moonlet", {200 - half.x, middle.y - half.y, 200 + half.x, middle.y + half.y});
    }
    EXPECT_TRUE(lab.settles(1200)) << "seed " << seed;
    lab.simulation().apply({}, spawn);
    lab.run(200);
    EXPECT_GT(std::abs(lab.simulation().characters().all().at(0).feet().x - middle.x), 110);
  }
}

TEST(Toys, AWhiteHoleClearsASpaceAndADowsingStoneDrawsOnlyWater) {
  Lab pushed = toy_lab({300, 100});
  pushed.fill("white-hole", {146, 88, 154, 96});
  pushed.fill("sand", {120, 97, 180, 100});
  pushed.run(400);
  EXPECT_LT(pushed.count("sand", {115, 0, 185, 100}), 50) << pushed.text();

  Lab drawn = toy_lab({100, 100});
  drawn.fill("dowsing-stone", {44, 66, 56, 76});
  drawn.fill("gravel", {0, 98, 100, 100});
  drawn.fill("water", {0, 95, 100, 98});
  drawn.run(200);
  EXPECT_GT(drawn.count("water", {30, 0, 70, 92}), 80) << drawn.text();
  EXPECT_EQ(drawn.count("gravel", {0, 0, 100, 94}), 0);
}

TEST(Toys, FlubberBouncesAndComesToRestAndGlueHangsFromACeiling) {
  for (const char* liquid : {"flubber", "water"}) {
    Lab lab = toy_lab({200, 120});
    lab.fill(liquid, {90, 40, 110, 43});
    lab.run(36);
    EXPECT_EQ(lab.count(liquid, {0, 0, 200, 90}) > 20, liquid == std::string_view("flubber"))
        << lab.text();
    EXPECT_TRUE(lab.settles());
  }
  for (const char* liquid : {"glue", "honey"}) {
    Lab lab = toy_lab({60, 80});
    lab.fill("stone", {0, 10, 60, 14});
    lab.fill(liquid, {10, 14, 50, 16});
    lab.run(120);
    EXPECT_EQ(lab.count(liquid, {0, 14, 60, 18}) > 50, liquid == std::string_view("glue"))
        << lab.text();
  }
}

TEST(Toys, ADepthChargeGoesOffOnlyInDeepWater) {
  for (const int depth : {40, 90}) {
    Lab lab = toy_lab({60, 120});
    lab.fill("water", {0, 120 - depth, 60, 120});
    lab.fill("depth-charge", {30, 5, 31, 6});
    EXPECT_EQ(lab.uses_up("depth-charge", 900), depth == 90);
  }
}

TEST(Conditions, AReactionWaitsAsleepForItsTemperatureItsPressureOrNoAir) {
  const auto lab_with = [](const std::string& condition) {
    Lab lab(World(
        *rules_with_pack_text(
            latest_rules(),
            "[[reaction]]\nactor = 'Stone'\nwith = 'BRICK'\ninto = 'Gold'\nwhen." + condition),
        {40, 40}));
    lab.fill("wall", {0, 0, 40, 1});
    lab.fill("stone", {20, 39, 21, 40});
    lab.fill("brick", {21, 39, 22, 40});
    EXPECT_TRUE(lab.settles(100));
    EXPECT_EQ(lab.count("gold"), 0) << condition;
    return lab;
  };
  for (const auto& [condition, cause, area] :
       {std::tuple("over-celsius = 300", "heater", Rect{16, 36, 20, 40}),
        std::tuple("under-celsius = -50", "cooler", Rect{16, 36, 20, 40}),
        std::tuple("over-pressure = 100", "pump", Rect{4, 4, 8, 8}),
        std::tuple("under-pressure = -50", "vacuum", Rect{4, 4, 8, 8}),
        std::tuple("airless = true", "water", Rect{0, 30, 40, 38})}) {
    Lab lab = lab_with(condition);
    lab.fill(cause, area);
    EXPECT_TRUE(lab.makes("gold", 1500)) << condition;
  }
}

TEST(ShippedPacks, FitInOneRoomAndEveryRecipeWorks) {
  const auto rules =
      rules_with_pack_text(latest_rules(), shipped_text("kitchen") + shipped_text("toys"));
  EXPECT_GE(rules_with_pack_text(latest_rules(), shipped_text("kitchen"))->material_count(),
            latest_rules().material_count() + 30);
  const auto is_own = [](const Ref& ref) { return !latest_rules().find(ref.name); };
  for (const Reaction& r : rules->reactions()) {
    const bool is_tried_elsewhere =
        r.blast > 0 || r.actor.name == "acid" || rules->spec(r.actor.id).flight.speed > 0;
    if (is_tried_elsewhere || !(is_own(r.actor) || is_own(r.with))) continue;
    const Ref& made = r.with_into.id != r.with.id ? r.with_into : r.into;
    const int celsius = r.when.over_celsius > min_celsius ? r.when.over_celsius + 8 : room_celsius;
    Lab lab(World(*rules, {4, 64}));
    bool has_reacted = false;
    for (int tick = 0; tick < 2000 && !has_reacted; ++tick) {
      lab.fill("wall", {0, 0, 4, 64});
      for (int y = 1; y < 64; y += 2) {
        lab.fill(r.actor.name, {1, y, 2, y + 1}, celsius);
        lab.fill(r.with.name, {2, y, 3, y + 1}, celsius);
      }
      const int before = lab.count(made.name);
      lab.run(1);
      has_reacted = lab.count(made.name) > before;
    }
    EXPECT_TRUE(has_reacted) << r.actor.name << " with " << r.with.name;
  }
}

TEST(ShippedPacks, FlourWaterAndYeastBakeToBreadOnAStove) {
  Lab lab(World(*rules_with_pack_text(latest_rules(), shipped_text("kitchen")), {30, 60}));
  lab.fill("iron", {0, 54, 30, 57});
  lab.fill("water", {0, 50, 30, 54});
  lab.fill("flour", {0, 46, 30, 50});
  ASSERT_TRUE(lab.runs_until(2000, [&] { return lab.count("dough") > 200; })) << lab.text();
  lab.fill("yeast", {10, 30, 20, 31});
  ASSERT_TRUE(lab.runs_until(2000, [&] { return lab.count("risen-dough") > 200; })) << lab.text();
  lab.fill("stove", {0, 57, 30, 60});
  EXPECT_TRUE(lab.runs_until(6000, [&] { return lab.count("bread") + lab.count("toast") > 100; }))
      << lab.text();
}

TEST(ShippedPacks, ACakeBakesThroughAndNoFoodBecomesGravel) {
  const auto rules =
      rules_with_pack_text(latest_rules(), shipped_text("kitchen") + shipped_text("toys"));
  Lab lab(World(*rules, {30, 60}));
  lab.fill("stove", {0, 57, 30, 60});
  lab.fill("cake-mix", {0, 45, 30, 57});
  EXPECT_TRUE(lab.uses_up("cake-mix", 3600)) << lab.text();
  EXPECT_EQ(lab.count("coal"), 0);
  for (const Material material : rules->materials()) {
    const MaterialSpec& s = rules->spec(material);
    const bool sets =
        std::any_of(rules->materials().begin(), rules->materials().end(), [&](Material from) {
          const MaterialSpec& other = rules->spec(from);
          return other.heated.into.id == material || other.cooled.into.id == material ||
                 other.lifetime.into.id == material;
        });
    EXPECT_FALSE(sets && s.phase == Phase::solid && !latest_rules().find(s.name) &&
                 s.debris.name == "gravel")
        << s.name;
  }
}

}  // namespace
}  // namespace sandlot
