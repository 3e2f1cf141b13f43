// How a character moves, and how it and the world act on each other.
#include "common/brush/clip.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

constexpr PlayerId hero{3};

// A floor of wall from row 100 down.
class Yard : public Lab {
 public:
  explicit Yard(uint32_t seed = 1) : Lab(Size{240, 110}, seed) { fill("wall", {0, 100, 240, 110}); }

  void spawn(Point feet) { simulation().apply(hero, Spawn{feet, 0xff8a80}); }
  void hold(Buttons buttons, int ticks) {
    simulation().apply(hero, Move{buttons});
    run(ticks);
  }
  void wield(Wielding use, Point aim, int times) {
    for (int i = 0; i < times; ++i) {
      simulation().apply(hero, Wield{use, aim});
      run(4);
    }
  }
  // How far up it gets.
  int rise_while(Buttons buttons, int ticks, int from = 99) {
    int highest = feet().y;
    for (int i = 0; i < ticks; ++i) {
      hold(buttons, 1);
      highest = std::min(highest, feet().y);
    }
    return from - highest;
  }
  const Character& own() { return *simulation().characters().of(hero); }
  Point feet() { return own().feet(); }
  bool is_out_within(int ticks) {
    return runs_until(ticks, [&] { return own().stance == Stance::out; });
  }
};

TEST(Characters, AreCrushedByAPistonAgainstAWall) {
  Yard yard;
  yard.fill("wall", {60, 60, 64, 100});
  yard.fill("piston-right", {36, 70, 40, 100});
  yard.spawn({50, 99});
  EXPECT_TRUE(yard.is_out_within(120));
}

TEST(Characters, RunStopAndLetTheWorldRest) {
  Yard yard;
  yard.spawn({20, 60});
  ASSERT_TRUE(yard.settles(100));
  EXPECT_EQ(yard.feet(), (Point{20, 99}));
  EXPECT_EQ(yard.count("character-body"), 27);
  yard.hold(go_right, 60);
  EXPECT_NEAR(yard.feet().x, 70, 3);
  yard.hold(0, 0);
  EXPECT_TRUE(yard.settles(20));
  yard.simulation().apply(hero, Leave{});
  yard.run(1);
  EXPECT_EQ(yard.count("character-body"), 0);
}

TEST(Characters, JumpAsHighAsTheButtonIsHeldAndHigherWithTheJet) {
  Yard yard;
  yard.spawn({20, 99});
  yard.run(2);
  EXPECT_NEAR(yard.rise_while(go_up, 60), 21, 2);
  yard.hold(0, 2);
  yard.hold(go_up, 1);
  yard.hold(0, 0);
  EXPECT_LT(yard.rise_while(0, 60), 11);
  yard.hold(go_up, 18);
  yard.hold(0, 1);
  EXPECT_GT(yard.rise_while(go_up, 60), 45);
}

TEST(Characters, HaveGraceOnEitherSideOfAJump) {
  Yard yard;
  yard.fill("stone", {0, 70, 40, 100});
  yard.spawn({30, 69});
  yard.hold(go_right, 1);
  ASSERT_TRUE(yard.runs_until(60, [&] { return yard.own().stance == Stance::fall; }));
  yard.run(3);
  yard.hold(go_right | go_up, 1);
  EXPECT_EQ(yard.own().stance, Stance::leap);
  yard.hold(0, 0);
  ASSERT_TRUE(yard.runs_until(90, [&] { return yard.feet().y > 94; }));
  EXPECT_GT(yard.rise_while(go_up, 30), 15);
}

TEST(Characters, WalkOverAHeapOfSand) {
  Yard yard;
  yard.fill("sand", {70, 50, 90, 100});
  ASSERT_TRUE(yard.settles());
  yard.spawn({10, 99});
  EXPECT_GT(yard.rise_while(go_right, 200), 15);
  EXPECT_GT(yard.feet().x, 160);
  EXPECT_EQ(yard.count("sand"), 1000);
}

TEST(Characters, ClimbStoneAndNotGlass) {
  for (const std::string_view name : {"stone", "glass"}) {
    Yard yard;
    yard.fill(name, {40, 40, 240, 100});
    yard.spawn({30, 99});
    yard.hold(go_right | go_up, 150);
    EXPECT_EQ(yard.feet().y, name == "stone" ? 39 : 99) << name;
  }
}

TEST(Characters, AreBuriedBySandAndWorkTheirWayOut) {
  Yard yard;
  yard.spawn({120, 99});
  yard.run(2);
  yard.fill("sand", {100, 30, 140, 80});
  yard.run(150);
  EXPECT_EQ(yard.at(120, 90), "sand");
  EXPECT_LT(yard.own().breath, full_breath);
  yard.hold(go_up, 260);
  EXPECT_EQ(yard.own().health, full_health);
  EXPECT_EQ(yard.own().breath, full_breath);
  EXPECT_EQ(yard.at(yard.feet().x, yard.feet().y - character_height), "empty");
  EXPECT_EQ(yard.count("sand"), 2000);
}

TEST(Characters, FloatDiveAndDrown) {
  Yard yard;
  yard.fill("water", {0, 50, 240, 100});
  yard.spawn({120, 20});
  EXPECT_TRUE(yard.settles(6000));
  EXPECT_NEAR(yard.feet().y, 55, 2);
  EXPECT_EQ(yard.own().breath, full_breath);
  yard.hold(go_down, 120);
  EXPECT_EQ(yard.feet().y, 99);
  EXPECT_TRUE(yard.is_out_within(500));
  EXPECT_EQ(yard.count("water"), 12'000);
}

TEST(Characters, AreHurtAndComeBackWithinTwoSeconds) {
  for (const std::string_view name : {"lava", "acid", "ember", "stone"}) {
    for (const bool harmless : {false, true}) {
      Yard yard;
      yard.simulation().set_climate({.harmless = harmless});
      yard.spawn({20, 99});
      yard.hold(go_right, 150);
      yard.hold(0, 10);
      yard.fill("wall", {100, 60, 102, 100});
      yard.fill("wall", {200, 60, 202, 100});
      yard.fill(name, {102, 70, 200, 100});
      ASSERT_EQ(yard.is_out_within(120), !harmless) << name;
      if (harmless) {
        EXPECT_FALSE(Ground(yard.world()).any_firm_in(yard.own().box())) << name;
        continue;
      }
      ASSERT_TRUE(yard.runs_until(120, [&] { return yard.own().stance != Stance::out; }));
      EXPECT_EQ(yard.feet(), (Point{20, 99}));
    }
  }
}

TEST(Characters, ComeInAndComeBackClearOfHarm) {
  for (const std::string_view name : {"lava", "acid", "ember"}) {
    for (const bool is_there_first : {false, true}) {
      Yard yard;
      if (is_there_first) yard.spawn({120, 99});
      for (const int x : {80, 160}) yard.fill("wall", {x, 70, x + 2, 100});
      yard.fill(name, {82, 92, 160, 100});
      if (is_there_first) {
        ASSERT_TRUE(yard.is_out_within(200)) << name;
        ASSERT_TRUE(yard.runs_until(120, [&] { return yard.own().stance != Stance::out; }));
      } else {
        yard.spawn({120, 20});
      }
      yard.run(90);
      EXPECT_EQ(yard.own().health, full_health) << name;
      EXPECT_EQ(yard.feet().y, 99) << name;
    }
  }
}

TEST(Characters, AreThrownByABlastUnlessAWallIsBetween) {
  for (const bool is_sheltered : {false, true}) {
    Yard yard;
    if (is_sheltered) yard.fill("wall", {140, 0, 144, 100});
    yard.spawn({152, 99});
    yard.fill("tnt", {110, 92, 118, 100}, 400);
    yard.run(50);
    EXPECT_EQ(yard.feet().x > 165, !is_sheltered) << yard.feet().x;
  }
}

TEST(Characters, GoWithWindBeltsAndCurrents) {
  Yard belt;
  belt.fill("conveyor-right", {0, 98, 200, 100});
  belt.spawn({20, 97});
  belt.run(100);
  EXPECT_NEAR(belt.feet().x, 70, 2);

  Yard gale;
  gale.simulation().set_climate({.wind = max_wind});
  gale.spawn({60, 99});
  gale.run(400);
  EXPECT_GT(gale.feet().x, 75);

  Yard flood;
  flood.fill("water", {0, 20, 60, 100});
  flood.spawn({80, 99});
  flood.run(70);
  EXPECT_GT(flood.feet().x, 100);
}

TEST(Characters, AreSwallowedByABlackHoleOnlyWithinItsReach) {
  for (int x = 10; x < 130; x += 7) {
    Yard yard;
    yard.spawn({x, 99});
    yard.fill("black-hole", {116, 66, 124, 74});
    if (x > 65) {
      ASSERT_TRUE(yard.is_out_within(600)) << x;
      ASSERT_TRUE(yard.runs_until(120, [&] { return yard.own().stance != Stance::out; }));
      EXPECT_FALSE(yard.is_out_within(300)) << x;
    } else if (x < 30) {
      yard.run(200);
      EXPECT_EQ(yard.feet(), (Point{x, 99}));
      EXPECT_TRUE(yard.own().is_still);
    }
  }
}

TEST(Characters, PushACrateAndRideOne) {
  Yard yard;
  yard.simulation().apply(hero,
                          LooseShape{{Figure::box, false, {material::wood}, {40, 86}, {59, 99}}});
  yard.spawn({30, 99});
  yard.hold(go_right, 150);
  EXPECT_GT(yard.bounds("wood").left, 75);

  Yard belt;
  belt.fill("conveyor-right", {0, 98, 240, 100});
  belt.simulation().apply(hero,
                          LooseShape{{Figure::box, false, {material::wood}, {20, 90}, {49, 97}}});
  belt.spawn({35, 89});
  belt.run(240);
  EXPECT_GT(belt.bounds("wood").left, 100);
  EXPECT_NEAR(belt.feet().x - belt.bounds("wood").left, 15, 5);
  EXPECT_EQ(belt.count("character-body"), 27);
}

TEST(Characters, RideALift) {
  Yard yard;
  yard.fill("piston-up", {20, 98, 40, 100});
  yard.spawn({30, 97});
  yard.run(150);
  EXPECT_LT(yard.feet().y, 60);
  EXPECT_EQ(yard.own().health, full_health);
}

TEST(Characters, FlipAToggleOnceAndGoThroughAPortal) {
  Yard yard;
  yard.fill("toggle", {30, 100, 50, 102});
  yard.fill("portal-in", {70, 80, 72, 100});
  yard.fill("portal-out", {180, 80, 182, 100});
  yard.spawn({20, 99});
  const int off = yard.world().cell(Point{40, 100}).state.life;
  yard.hold(go_right, 80);
  EXPECT_NE(yard.world().cell(Point{40, 100}).state.life, off);
  EXPECT_GT(yard.feet().x, 182);
}

TEST(Characters, DigThroughWoodAndNotStone) {
  for (const std::string_view name : {"wood", "stone"}) {
    Yard yard;
    yard.fill(name, {30, 0, 60, 100});
    yard.spawn({26, 99});
    yard.hold(go_right, 0);
    yard.wield(Wielding::dig, {9, 0}, 20);
    EXPECT_EQ(yard.feet().x > 60, name == "wood");
  }
}

TEST(Characters, CarryWaterToWhereTheyAim) {
  Yard yard;
  yard.fill("wall", {0, 70, 60, 100});
  yard.fill("water", {10, 70, 50, 90});
  yard.spawn({54, 69});
  yard.wield(Wielding::suck, {-20, 14}, 12);
  const int load = yard.own().load_cells;
  EXPECT_GT(load, 150);
  EXPECT_EQ(yard.count("water"), 800 - load);
  for (const int x : {100, 150}) yard.fill("wall", {x, 88, x + 2, 100});
  yard.wield(Wielding::squirt, {70, 30}, 40);
  yard.run(60);
  EXPECT_EQ(yard.count("water"), 800);
  EXPECT_GT(yard.count("water", {102, 80, 150, 100}), load * 3 / 4);
}

TEST(Characters, AreLeftOutOfClipsAndScenes) {
  Yard yard;
  const std::string without = yard.text();
  yard.spawn({20, 99});
  yard.run(2);
  EXPECT_EQ(yard.text(), without);
  EXPECT_TRUE(clip_of(yard.world(), {0, 0, 100, 100}).is_empty());
}

TEST(CharacterLaw, NoneSticksInAWallOrLosesMatter) {
  for (uint32_t seed = 0; seed < seeds(10); ++seed) {
    Random random(seed);
    Yard yard(seed);
    const auto drop_a_box = [&](std::string_view name) {
      const Point corner = random.point({200, 80});
      yard.fill(name, {corner.x, corner.y, corner.x + random.between(2, 40),
                       corner.y + random.between(2, 20)});
    };
    for (int boxes = 0; boxes < 16; ++boxes)
      drop_a_box(random.pick(std::array{"wall", "glass", "gravel", "oil"}));
    for (int player = 0; player < 6; ++player)
      yard.simulation().apply(PlayerId(player), Spawn{random.point({240, 110})});
    const auto matter = [&] { return std::pair(yard.count("gravel"), yard.count("oil")); };
    const auto before = matter();
    for (int tick = 0; tick < 400; ++tick) {
      yard.simulation().apply(PlayerId(random.below(24)),
                              Move{static_cast<Buttons>(random.below(16))});
      yard.run(1);
      for (const Character& character : yard.simulation().characters().all()) {
        ASSERT_TRUE(character.stance == Stance::out ||
                    !Ground(yard.world()).any_firm_in(character.box()))
            << "seed " << seed << ", tick " << tick;
      }
      ASSERT_LE(yard.count("character-body"), 6 * 27);
    }
    EXPECT_EQ(matter(), before) << "seed " << seed;
  }
}

}  // namespace
}  // namespace sandlot
