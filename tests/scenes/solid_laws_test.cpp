// Two laws of solids, tried on random worlds, and scenes that once broke them.
//
// Support: at rest, each solid is joined to the ground, lies on something, or is what is left of
// something that was drawn in the air.
// Solidity: no piece gets to the far side of a whole solid, and a closed vessel keeps what is in
// it.
#include <set>

#include "common/passes/solids/cavity.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/seeds.hpp"
#include "tests/support/solid_scenes.hpp"

namespace sandlot {
namespace {

using Lump = std::vector<Index>;

// The fixed solids that are not joined to wall or to the world's edge, and then each piece.
std::vector<Lump> lumps_off_the_ground(const Lab& lab) {
  const World& world = lab.world();
  const auto is_fixed = [&](Index at) {
    return world.rules().sets().structural.contains(world.material(at)) && !lab.pieces().holds(at);
  };
  std::vector<Lump> lumps;
  Bitmap seen(world.layout());
  for_each_filled(world, [&](Index first) {
    if (!is_fixed(first) || seen.test(first)) return;
    Lump lump{first};
    seen.set(first);
    bool is_grounded = false;
    for (size_t next = 0; next < lump.size(); ++next) {
      for (const Point by : around) {
        const Index at = lump[next] + by.x + by.y * world.stride();
        is_grounded = is_grounded || world.material(at) == material::wall;
        if (!is_fixed(at) || seen.test(at)) continue;
        seen.set(at);
        lump.push_back(at);
      }
    }
    if (!is_grounded) lumps.push_back(std::move(lump));
  });
  for (const Piece& piece : lab.pieces().all()) lumps.push_back(*piece.places);
  return lumps;
}

// The first cell of each lump that hangs. A piece may be a little off what holds it, or wedged.
std::set<Index> hanging_in(const Lab& lab, const std::set<Index>& drawn_in_the_air) {
  const World& world = lab.world();
  std::set<Index> hanging;
  for (const Lump& lump : lumps_off_the_ground(lab)) {
    const std::set<Index> own(lump.begin(), lump.end());
    const bool is_loose = lab.pieces().holds(lump.front());
    const auto is_held = [&](Index at) {
      const int slack = is_loose ? 2 : 0;
      for (Point by{0, 1 - slack / 2}; by.y <= 1 + slack; ++by.y) {
        for (by.x = -slack; by.x <= slack; ++by.x) {
          const Index under = at + by.x + by.y * world.stride();
          if (!own.contains(under) && !world.rules().is_airy(world.material(under))) return true;
        }
      }
      return !is_loose && drawn_in_the_air.contains(at);
    };
    if (std::none_of(lump.begin(), lump.end(), is_held)) hanging.insert(*own.begin());
  }
  return hanging;
}

std::set<Index> cells_in_the_air(const Lab& lab) {
  std::set<Index> cells;
  for (const Lump& lump : lumps_off_the_ground(lab)) cells.insert(lump.begin(), lump.end());
  return cells;
}

// Something that is falling is in the air too, so what counts is to stay there.
testing::AssertionResult nothing_hangs(Lab& lab, const std::set<Index>& drawn_in_the_air = {}) {
  std::set<Index> hanging = hanging_in(lab, drawn_in_the_air);
  for (int looks = 0; looks < 4 && !hanging.empty(); ++looks) {
    lab.run(13);
    const std::set<Index> still = hanging_in(lab, drawn_in_the_air);
    std::erase_if(hanging, [&](Index at) { return !still.contains(at); });
  }
  if (hanging.empty()) return testing::AssertionSuccess();
  const auto [x, y] = lab.world().layout().point(*hanging.begin());
  return testing::AssertionFailure()
         << (lab.pieces().holds(*hanging.begin()) ? "loose " : "fixed ") << lab.at(x, y)
         << " hangs at " << x << ", " << y << lab.text();
}

Rect any_box(Random& random, Size world, Size most) {
  const Point size = Point{2, 2} + random.point(most);
  const Point at = random.point({world.width - size.x, world.height - size.y});
  return {at.x, at.y, at.x + size.x, at.y + size.y};
}

TEST(SupportLaw, HoldsWithHeatLiquidsAndBlasts) {
  constexpr Size size{96, 80};
  constexpr std::array solids{"wood", "stone",  "ice",   "wax",  "tin",
                              "gold", "copper", "glass", "iron", "brick"};
  constexpr std::array sources{"furnace", "heater", "cooler"};
  constexpr std::array loose{"water",       "water", "lava",  "cement", "sand",
                             "molten-iron", "acid",  "sugar", "fire",   "thermite"};
  for (uint32_t seed = 0; seed < seeds(30); ++seed) {
    Random random(seed);
    Lab lab(size, seed);
    for (int left = random.between(4, 10); left > 0; --left) {
      Rect box = any_box(random, size, {30, 24});
      if (!random.one_in(3)) {
        // It stands on the highest thing that is under it.
        int top = size.height;
        for (int x = box.left; x < box.right; ++x) {
          for (int y = 0; y < top; ++y) top = lab.at(x, y) != "empty" ? y : top;
        }
        box = Rect{box.left, top - box.height(), box.right, top}.within(size);
      }
      lab.fill(random.one_in(5) ? random.pick(sources) : random.pick(solids), box);
    }
    const std::set<Index> drawn_in_the_air = cells_in_the_air(lab);
    for (int turn = 0; turn < 6; ++turn) {
      const Rect box = any_box(random, size, {20, 14});
      const bool is_blast = random.one_in(4);
      const Material poured = material_named(is_blast ? "gunpowder" : random.pick(loose));
      const Brush brush = random.one_in(4)
                              ? Brush{{}, 0, random.one_in(2) ? Action::heat : Action::cool}
                              : Brush{poured};
      for (int times = brush.action == Action::paint ? 1 : 5; times > 0; --times)
        lab.simulation().apply(
            the_room,
            Shape{Figure::box, false, brush, {box.left, box.top}, {box.right, box.bottom}});
      if (is_blast)
        paint(lab.world(), Brush{{}, 3, Action::heat}, middle_of(box), middle_of(box), 0);
      lab.run(random.between(10, 90));
    }
    lab.settles(300);
    ASSERT_TRUE(nothing_hangs(lab, drawn_in_the_air)) << "seed " << seed;
  }
}

TEST(SupportLaw, MetalOnAFurnaceMeltsIntoAPool) {
  for (const char* metal : {"copper", "gold"}) {
    Lab lab(Size{60, 90});
    lab.fill("wall", {0, 86, 60, 90});
    lab.fill("furnace", {8, 83, 52, 86});
    for (const int x : {6, 52}) lab.fill("wall", {x, 50, x + 2, 86});
    metal == std::string_view("gold") ? lab.fill(metal, {19, 61, 41, 83})
                                      : draw_disc(lab, metal, {30, 70}, 12);
    for (int looks = 0; looks < 40 && lab.count(metal) > 0; ++looks) {
      lab.run(100);
      ASSERT_GE(lab.count(metal) > 0 ? lab.bounds(metal).top : 90, 54) << metal;
    }
    EXPECT_EQ(lab.count(metal), 0) << lab.text();
  }
}

TEST(SupportLaw, CementSetsOnTheBedOfAPool) {
  Lab lab(Size{120, 100});
  lab.fill("water", {0, 60, 120, 100});
  lab.fill("cement", {48, 20, 72, 44});
  ASSERT_TRUE(lab.settles());
  // All of it sets, with as much water again, in a heap that is well under the surface.
  EXPECT_GT(lab.count("concrete"), 1000);
  EXPECT_GT(lab.bounds("concrete").top, 68);
}

TEST(SupportLaw, APanInTheAirStaysWhileSugarMeltsInIt) {
  for (uint32_t seed = 0; seed < 4; ++seed) {
    Lab lab(Size{80, 90}, seed);
    lab.fill("iron", {12, 10, 67, 34});
    lab.fill("empty", {14, 10, 65, 20});
    lab.fill("sugar", {14, 20, 65, 32});
    lab.fill("heater", {12, 34, 67, 37});
    lab.run(2400);
    EXPECT_EQ(lab.bounds("heater").bottom, 37) << seed;
  }
}

TEST(SupportLaw, IceThatFormedOnAPondFallsWhenThePondIsDrained) {
  Lab lab(Size{100, 100});
  lab.fill("water", {0, 50, 100, 100});
  lab.fill("water", {30, 50, 70, 54}, -200);
  ASSERT_TRUE(lab.runs_until(300, [&] { return lab.count("ice") > 60; }));
  lab.run(20);
  lab.fill("void", {0, 98, 100, 100});
  lab.run(200);
  EXPECT_EQ(lab.count("ice", {0, 0, 100, 70}), 0);
}

TEST(SupportLaw, ATowerOnSandFallsWhenItsFootIsBlownAway) {
  Lab lab(Size{120, 160});
  lab.fill("sand", {0, 140, 120, 160});
  lab.fill("brick", {50, 20, 70, 140});
  lab.fill("tnt", {56, 130, 64, 138}, 600);
  lab.run(300);
  EXPECT_TRUE(nothing_hangs(lab));
}

// How many cells of a material the sky cannot reach without crossing a solid.
int shut_in(const Lab& lab, std::string_view name) {
  const World& world = lab.world();
  const Piece& can = lab.pieces().all().front();
  const std::set<Index> walls(can.places->begin(), can.places->end());
  Bitmap open(world.layout());
  const Rect box = box_around(world.layout(), *can.places).grown(1);
  std::vector<Point> waiting{{box.left, box.top}};
  while (!waiting.empty()) {
    const Point p = waiting.back();
    waiting.pop_back();
    const Index at = world.layout().index(p);
    if (!box.contains(p) || open.test(at) || walls.contains(at)) continue;
    // Where another solid has squeezed a cell of the wall aside, that is the wall.
    if (world.layout().contains(p) && box.grown(-1).contains(p) &&
        world.rules().is_solid(world.material(at)))
      continue;
    open.set(at);
    for (const Point face : faces) waiting.push_back(p + face);
  }
  // A pocket between the vessel and a wall is shut in too, but is outside the vessel's outline.
  std::vector<Point> outline = cavity_of(*can.shape);
  outline.insert(outline.end(), can.shape->begin(), can.shape->end());
  return static_cast<int>(std::count_if(outline.begin(), outline.end(), [&](Point offset) {
    const Index at = world.layout().index(can.laid.origin + Rotation(can.laid.angle)(offset));
    return world.material(at) == material_named(name) && !open.test(at);
  }));
}

TEST(SolidityLaw, AClosedVesselKeepsWhatIsInItAndTakesNothingIn) {
  constexpr Size size{140, 130};
  for (uint32_t seed = 0; seed < seeds(30); ++seed) {
    Random random(seed);
    Lab lab(size, seed);
    const char* cargo = random.pick(std::array{"oil", "sand", "mercury", "helium", "oil"});
    lab.fill(random.one_in(4) ? "empty" : "water",
             {0, random.between(70, 120), size.width, size.height});
    const int ledge = random.between(0, 110);
    lab.fill("wall", {ledge, random.between(66, 110), ledge + 24, size.height});
    const int skin = random.between(3, 6);
    const Point middle{random.between(35, 105), 32};
    const Point half = Point{skin + 4, skin + 4} + random.point({18, 18});
    const Figure figure = random.one_in(2) ? Figure::box : Figure::ellipse;
    const Point inner = half - Point{skin, skin};
    paint(lab.world(),
          Shape{figure,
                false,
                {material_named(random.one_in(2) ? "iron" : "concrete")},
                middle - half,
                middle + half},
          0);
    paint(lab.world(), Shape{figure, false, {}, middle - inner, middle + inner}, 0);
    paint(lab.world(),
          Shape{figure, false, {material_named(cargo)}, middle - inner, middle + inner}, 0);
    if (random.one_in(2))
      paint(lab.world(),
            Shape{figure,
                  false,
                  {},
                  middle - Point{inner.x / 2, inner.y / 2},
                  middle + Point{inner.x / 2, inner.y / 2}},
            0);
    use_hand(lab, Handling::loosen, middle - Point{0, half.y});
    const int carried = lab.count(cargo);
    ASSERT_EQ(shut_in(lab, cargo), carried) << "seed " << seed;
    const size_t cells = lab.pieces().total_cells();

    for (int turn = 0; turn < 6; ++turn) {
      if (random.one_in(2)) {
        const Point held = lab.world().layout().point(lab.pieces().all().front().places->front());
        use_hand(lab, Handling::grab, held);
        use_hand(lab, Handling::grab, random.point(size));
      }
      lab.run(random.between(10, 50));
      use_hand(lab, Handling::let_go, {});
    }
    lab.run(60);
    if (lab.pieces().all().size() != 1 || lab.pieces().total_cells() != cells) continue;
    ASSERT_EQ(shut_in(lab, cargo), carried) << "seed " << seed << lab.text();
    ASSERT_EQ(shut_in(lab, "water"), 0) << "seed " << seed << lab.text();
  }
}

TEST(SolidityLaw, NoPieceGetsPastAWholePlank) {
  constexpr Size size{100, 170};
  constexpr int top = 130;
  int whole = 0;
  for (const uint32_t seed : seeds_and(30, {405, 762, 804, 1139})) {
    Random random(seed);
    Lab lab(size, seed);
    const char* plank = random.pick(std::array{"wood", "concrete", "bronze", "rubber"});
    const int thickness = random.between(1, 8);
    for (const int x : {0, size.width - 10})
      lab.fill("wall", {x, top + thickness + 1, x + 10, size.height});
    lab.fill(plank, {1, top, size.width - 1, top + thickness});
    if (!random.one_in(4)) use_hand(lab, Handling::loosen, {50, top});
    if (random.one_in(3))
      lab.fill("water", {10, top + thickness + 1, size.width - 10, size.height});
    const int cells = lab.count(plank);
    for (int y = 2; y < 90; y += 32) {
      const Point at{random.between(2, 66), y};
      const char* block = random.pick(std::array{"iron", "gold", "tin", "sponge"});
      random.one_in(3)
          ? add_ball(lab, block, at + Point{14, 14}, random.between(3, 13))
          : add_loose(lab, block,
                      {at.x, at.y, at.x + random.between(4, 30), at.y + random.between(3, 28)});
    }
    if (random.one_in(3)) lab.fill("gunpowder", {40, 0, 50, 2}, 600);
    lab.run(200);
    // Things can go round one that has been knocked off a post.
    const auto lies_on_post = [&](int x) { return lab.top(plank, x) <= top + thickness; };
    if (lab.count(plank) != cells || !lies_on_post(9) || !lies_on_post(size.width - 10)) continue;
    ++whole;
    for (int x = 0; x < size.width; ++x) {
      for (const char* block : {"iron", "gold", "tin", "sponge"}) {
        const int surface = lab.top(plank, x);
        ASSERT_EQ(lab.count(block, {x, std::min(surface + thickness + 2, size.height), x + 1,
                                    size.height}),
                  0)
            << "seed " << seed << lab.text();
      }
    }
  }
  EXPECT_GT(whole, 0);
}

}  // namespace
}  // namespace sandlot
