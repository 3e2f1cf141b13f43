// The light, the haze and the sounds that are made of a world.
#include "common/render/rendering.hpp"
#include "common/rules/versions.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

int brightness(Pixel pixel) {
  return static_cast<int>((pixel & 255) + (pixel >> 8 & 255) + (pixel >> 16 & 255));
}
bool is_fiery(Pixel pixel) { return (pixel & 255) > 220 && (pixel >> 16 & 255) < 200; }

template <class Predicate>
int pixels_in(const Rendering& picture, Rect area, Predicate wanted) {
  int found = 0;
  for (Point p{0, area.top}; p.y < area.bottom; ++p.y) {
    for (p.x = area.left; p.x < area.right; ++p.x) found += int{wanted(picture.at(p), p)};
  }
  return found;
}
int mean_brightness(const Rendering& picture, Point middle) {
  int sum = 0;
  pixels_in(picture, square_round(middle, 4),
            [&](Pixel pixel, Point) { return (sum += brightness(pixel)) < 0; });
  return sum / 81;
}
Rendering still_at(const Lab& lab, Hour hour) { return {lab.world(), {.hour = hour}}; }

// Runs the world and draws each tick.
void film(Lab& lab, Rendering& picture, int ticks) {
  for (int i = 0; i < ticks; ++i) {
    lab.run(1);
    picture.update(lab.simulation(), {.ticks = 1});
  }
}

Lab cavern() {
  Lab lab(Size{300, 200});
  lab.fill("concrete", {0, 40, 300, 200});
  lab.fill("empty", {20, 110, 280, 190});
  return lab;
}

TEST(Light, ACaveIsDimUntilALampLightsItAndAPillarThrowsAShadow) {
  Lab lab = cavern();
  lab.fill("concrete", {170, 130, 178, 190});
  const Rendering dark = still_at(lab, Hour::day);
  EXPECT_LT(mean_brightness(dark, {100, 170}) * 3, mean_brightness(dark, {100, 20}));
  lab.fill("lamp", {147, 167, 153, 173});
  const Rendering lit = still_at(lab, Hour::day);
  const auto gain = [&](Point p) { return mean_brightness(lit, p) - mean_brightness(dark, p); };
  EXPECT_GT(gain({105, 170}), 60);
  EXPECT_LT(gain({195, 170}) * 4, gain({105, 170}));
}

TEST(Light, FadesDownThroughWater) {
  Lab lab(Size{100, 200});
  lab.fill("water", {0, 20, 100, 200});
  const Rendering picture = still_at(lab, Hour::day);
  EXPECT_LT(mean_brightness(picture, {50, 90}) + 20, mean_brightness(picture, {50, 28}));
  EXPECT_LT(mean_brightness(picture, {50, 190}) + 20, mean_brightness(picture, {50, 90}));
}

TEST(Light, NightIsDarkerAndYetNothingIsTooDarkToWorkOn) {
  Lab lab = cavern();
  lab.fill("sand", {100, 170, 140, 190});
  const Rendering night = still_at(lab, Hour::night);
  EXPECT_LT(mean_brightness(night, {200, 20}) * 3,
            mean_brightness(still_at(lab, Hour::day), {200, 20}));
  EXPECT_GT(mean_brightness(night, {120, 180}), mean_brightness(night, {200, 180}) + 80);

  lab.simulation().set_climate({.hour = Hour::night});
  Rendering working(lab.simulation());
  working.update(lab.simulation(), {.lantern = Point{120, 170}});
  EXPECT_GT(mean_brightness(working, {120, 180}), mean_brightness(night, {120, 180}) + 100);
}

TEST(Scenery, KeptUpInPartsEndsAsIfDrawnAfreshAndThenRests) {
  for (uint32_t seed = 1; seed <= seeds(6); ++seed) {
    RandomPlay play(seed);
    Simulation& simulation = play.simulation();
    Rendering picture(simulation);
    for (int tick = 0; tick < 40; ++tick) {
      play.advance();
      picture.update(
          simulation,
          {.ticks = 1, .view = Rect{tick, 5, tick + 20, 30}, .most_nodes = 200, .has_haze = false});
    }
    for (int frame = 0; frame < 120; ++frame)
      picture.update(simulation, {.most_nodes = 200, .has_haze = false});
    EXPECT_FALSE(picture.is_moving()) << seed;
    Rendering fresh(simulation);
    fresh.update(simulation, {.most_nodes = 200, .has_haze = false});
    // Flickering light is not drawn again for a level or two.
    const auto differs = [&](Pixel pixel, Point p) {
      return distance_between(pixel, fresh.at(p)) > 9 * 5 * 5;
    };
    EXPECT_EQ(pixels_in(picture, {0, 0, picture.size().width, picture.size().height}, differs), 0)
        << seed;
  }
}

TEST(Scenery, DrawsEveryPixelOfAWorldOfAnySize) {
  for (const Size size : {Size{1, 1}, Size{3, 9}, Size{65, 5}, Size{255, 66}}) {
    Lab lab(size);
    lab.fill("tnt", {0, 0, std::min(size.width, 12), size.height}, 400);
    Rendering picture(lab.simulation());
    film(lab, picture, 30);
    EXPECT_EQ(pixels_in(picture, {0, 0, size.width, size.height},
                        [](Pixel pixel, Point) { return pixel >> 24 == 255; }),
              size.width * size.height);
  }
}

TEST(Scenery, TheFlatViewIsTheCellsAndNothingElse) {
  Lab lab(Size{80, 80});
  lab.fill("wood", {20, 60, 60, 80});
  lab.fill("fire", {20, 50, 60, 60});
  Rendering picture(lab.simulation(), View::flat);
  film(lab, picture, 20);
  const Colours colours(lab.world().rules());
  const auto is_exact = [&](Pixel pixel, Point p) {
    return pixel == colours.flat(lab.world().cell(p).material, colours.sky(p.y, 80));
  };
  EXPECT_EQ(pixels_in(picture, {0, 0, 80, 80}, is_exact), 80 * 80);
}

TEST(Haze, AFireHasABodyUnderEveryVersionAndInAStill) {
  for (const Ruleset* rules : every_version()) {
    Lab lab(World(*rules, {120, 120}, 1));
    lab.fill("wood", {40, 100, 80, 120});
    lab.fill("fire", {40, 96, 80, 100});
    Rendering picture(lab.simulation());
    film(lab, picture, 120);
    const Rendering still = still_at(lab, Hour::dusk);
    for (const Rendering* shown : {&std::as_const(picture), &still}) {
      const auto is_joined = [&](Pixel pixel, Point p) {
        return is_fiery(pixel) && is_fiery(shown->at(p + Point{1, 0})) &&
               is_fiery(shown->at(p + Point{0, 1}));
      };
      EXPECT_GT(pixels_in(*shown, {30, 60, 90, 99}, is_joined), 300) << rules->name();
    }
  }
}

TEST(Haze, SmokeOutlastsItsCellsAndThenClears) {
  Lab lab(Size{120, 300});
  const Rendering clear = still_at(lab, Hour::dusk);
  Rendering picture(lab.simulation());
  lab.fill("smoke", {40, 260, 80, 300});
  film(lab, picture, 60);
  lab.fill("empty", {0, 0, 120, 300});
  const auto is_smoky = [&](Pixel pixel, Point p) { return pixel != clear.at(p); };
  film(lab, picture, 60);
  EXPECT_GT(pixels_in(picture, {0, 0, 120, 300}, is_smoky), 1500);
  film(lab, picture, 15 * ticks_per_second);
  EXPECT_FALSE(picture.is_moving());
  EXPECT_EQ(pixels_in(picture, {0, 0, 120, 300}, is_smoky), 0);
}

TEST(Haze, StaysInsideAVessel) {
  for (const char* gas : {"smoke", "steam", "methane"}) {
    Lab lab(Size{100, 100});
    lab.fill("wall", {21, 41, 79, 99});
    lab.fill("empty", {26, 46, 74, 94});
    const Rendering before = still_at(lab, Hour::dusk);
    lab.fill(gas, {26, 60, 74, 94});
    Rendering picture(lab.simulation());
    film(lab, picture, 90);
    const auto has_changed = [&](Pixel pixel, Point p) {
      return distance_between(pixel, before.at(p)) > 9 * 8 * 8;
    };
    const int inside = pixels_in(picture, {21, 41, 79, 99}, has_changed);
    EXPECT_GT(inside, 600) << gas;
    EXPECT_EQ(pixels_in(picture, {0, 0, 100, 100}, has_changed), inside) << gas;
  }
}

// The loudest of a kind of sound in so many ticks.
Sound loudest(Lab& lab, SoundKind kind, int ticks) {
  Rendering picture(lab.simulation(), View::flat);
  Sounds sounds;
  Sound found;
  for (int tick = 0; tick < ticks; ++tick) {
    film(lab, picture, 1);
    sounds.listen(picture.cells().sounds(), picture.cells().fireballs(), lab.pieces());
    for (const Sound& sound : sounds.take()) {
      if (sound.kind == static_cast<int>(kind) && sound.cells > found.cells) found = sound;
    }
  }
  return found;
}

TEST(Sounds, ABoomACrashAndASplashAreWhereTheirCauseIsAndGrowWithIt) {
  for (const SoundKind kind : {SoundKind::boom, SoundKind::crash, SoundKind::splash}) {
    const auto sound_of = [&](int side) {
      Lab lab(Size{400, 200});
      if (kind == SoundKind::splash) lab.fill("water", {0, 150, 400, 200});
      lab.fill(kind == SoundKind::boom ? "tnt" : "iron", {300, 60, 300 + side, 60 + side},
               kind == SoundKind::boom ? 400 : 20);
      lab.simulation().apply({}, Handle{Handling::loosen, {302, 62}});
      return loudest(lab, kind, 60);
    };
    const Sound small = sound_of(10);
    const Sound large = sound_of(30);
    EXPECT_GT(small.cells, 0) << static_cast<int>(kind);
    EXPECT_GT(large.cells, small.cells * 3 / 2) << static_cast<int>(kind);
    EXPECT_NEAR(large.x, 315, 30) << static_cast<int>(kind);
  }
}

TEST(Sounds, ABlastIsFoundUnderEveryVersionAndARocketIsNone) {
  for (const Ruleset* rules : every_version()) {
    Lab lab(World(*rules, {200, 200}, 1));
    lab.fill("tnt", {95, 150, 105, 160}, 400);
    EXPECT_GT(loudest(lab, SoundKind::boom, 10).cells, 60) << rules->name();
  }
  Lab lab(Size{100, 200});
  lab.fill("wall", {40, 10, 60, 50});
  lab.fill("propellant", {43, 14, 57, 50});
  lab.fill("jet", {43, 49, 57, 50});
  EXPECT_EQ(loudest(lab, SoundKind::boom, 90).cells, 0);
}

}  // namespace
}  // namespace sandlot
