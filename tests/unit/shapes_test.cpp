// Shapes, the brush's other actions, clips and snapshots.
#include <set>

#include "common/brush/clip.hpp"
#include "common/render/picture_clip.hpp"
#include "common/scene/copying.hpp"
#include "common/scene/snapshot.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random_play.hpp"

namespace sandlot {
namespace {

const Brush fine_wall{material::wall, 0};

TEST(Shapes, ABoxCoversItsCornersWhicheverWayItIsDragged) {
  Lab lab(Size{20, 20});
  paint(lab.world(), Shape{Figure::box, false, {material::sand, 3}, {12, 9}, {3, -5}}, 0);
  EXPECT_EQ(lab.count("sand"), 100);
  EXPECT_EQ(lab.count("sand", {3, 0, 13, 10}), 100);
}

TEST(Shapes, AnEllipseIsSymmetricalAndHasTheAreaOfOne) {
  Lab lab(Size{61, 40});
  paint(lab.world(), Shape{Figure::ellipse, false, fine_wall, {0, 0}, {60, 39}}, 0);
  EXPECT_NEAR(lab.count("wall"), 3.1416 * 61 * 40 / 4, 20);
  EXPECT_EQ(lab.count("wall", {0, 0, 30, 20}), lab.count("wall", {31, 20, 61, 40}));
}

TEST(Shapes, AFillNeverLeaksThroughAnOutline) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    Lab lab(Size{70, 70});
    const Point half = random.point({28, 28}) + Point{4, 4};
    const Point centre{35, 35};
    const Figure figure = round % 2 == 0 ? Figure::ellipse : Figure::box;
    paint(lab.world(), Shape{figure, true, fine_wall, centre - half, centre + half}, 0);
    paint(lab.world(), Shape{Figure::fill, false, {material::water}, {}, centre}, 0);
    paint(lab.world(), Shape{Figure::fill, false, {material::sand}, {}, {0, 0}}, 0);
    ASSERT_GT(lab.count("water"), 0);
    ASSERT_EQ(lab.at(0, 0), "sand") << lab.text();
    ASSERT_EQ(lab.count("empty"), 0) << lab.text();
  }
}

TEST(Shapes, AFillReplacesOneMaterialEvenWallAtTheEdge) {
  Lab lab("# = wall\nw = water\n##w#\n#ww#\n##w#");
  paint(lab.world(), Shape{Figure::fill, false, {material::sand, 0, Action::replace}, {}, {0, 1}},
        0);
  EXPECT_EQ(lab.count("sand"), 5);
  EXPECT_EQ(lab.count("wall"), 3);
}

TEST(Shapes, AFillPaintsOverOnlyWhatAStrokeWouldButInTheClassicRules) {
  for (const Ruleset* rules : {&latest_rules(), &classic_rules()}) {
    Lab lab(World(*rules, {4, 4}));
    lab.fill("wood", {0, 0, 4, 4});
    paint(lab.world(), Shape{Figure::fill, false, {material_named("sand", *rules)}, {}, {1, 1}}, 0);
    EXPECT_EQ(lab.count("wood"), rules == &latest_rules() ? 16 : 0);
  }
}

TEST(Shapes, PaintTheVeryCellsThatWerePreviewedAtAnEarlierTick) {
  for (uint32_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    World world = random_world(random, random_palette(random));
    const World before = world;
    const Material material =
        seed % 5 == 0 ? material_named("seed") : random.pick(latest_rules().materials().subspan(1));
    const Brush brush{material, random.between(0, 9),
                      seed % 7 == 0 ? Action::replace : Action::paint};
    const Shape shape{static_cast<Figure>(seed % 4), random.one_in(2), brush,
                      random.point(world.size(), 9), random.point(world.size(), 9)};
    Bitmap previewed(world.layout());
    for (const auto [y, left, right] : spans_painted_by(world, shape, 5)) {
      for (int x = left; x <= right; ++x) previewed.set(world.layout().index({x, y}));
    }
    paint(world, shape, 99);
    for (Point p; p.y < world.size().height; ++p.y) {
      for (p.x = 0; p.x < world.size().width; ++p.x) {
        ASSERT_EQ(world.cell(p) != before.cell(p), previewed.test(world.layout().index(p)))
            << "seed " << seed;
      }
    }
  }
}

TEST(Brush, ASquareOneHasCornersAndReplacingLeavesTheAir) {
  Lab lab(Size{20, 20});
  paint(lab.world(), {material::wall, 2, Action::paint, true}, {5, 5}, {5, 5}, 0);
  EXPECT_EQ(lab.count("wall"), 25);
  paint(lab.world(), {material::water, 9, Action::replace}, {5, 5}, {5, 5}, 0);
  EXPECT_EQ(lab.count("water"), 25);
  EXPECT_EQ(lab.count("wall"), 0);
}

TEST(Brush, HeatsAndCoolsWithinTheLimitsButNotWall) {
  Lab lab("# = wall\nC = concrete\n#C");
  for (const auto& [action, limit] :
       {std::pair{Action::heat, max_celsius}, {Action::cool, min_celsius}}) {
    for (int i = 0; i < 600; ++i) paint(lab.world(), {Material::empty, 2, action}, {}, {}, i);
    EXPECT_EQ(lab.celsius(1, 0), limit);
    EXPECT_EQ(lab.celsius(0, 0), room_celsius);
  }
}

TEST(Clips, FlipAndTurn) {
  Lab lab("# = wall\nW = wood\n.#W.\n.#..");
  const World clip = clip_of(lab.world(), {1, -4, 3, 9});
  EXPECT_TRUE(write_scene(turned({clip}, {true, 0}).world).ends_with("\nW#\n.#\n"));
  EXPECT_TRUE(write_scene(turned({clip}, {false, 1}).world).ends_with("\n##\n.W\n"));
}

TEST(Clips, PasteExactlyAndOnlyWhereTheyHoldSomething) {
  for (uint32_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const World source = random_world(random, random_palette(random));
    const World clip = clip_of(source, {0, 0, 999, 999});
    Lab lab(Size{150, 70});
    lab.fill("coal", {0, 0, 150, 70});
    const World before = lab.world();
    const Point corner = random.point({100, 50}, 40);
    for (const Paste& paste : pastes_of(clip, corner, before.size())) {
      paste_into(lab.world(), paste);
    }
    for (Point p; p.y < 70; ++p.y) {
      for (p.x = 0; p.x < 150; ++p.x) {
        const Cell over = clip.layout().contains(p - corner) ? clip.cell(p - corner) : Cell{};
        ASSERT_EQ(lab.world().cell(p), over == Cell{} ? before.cell(p) : over) << "seed " << seed;
      }
    }
  }
}

// Green, clear, sky blue and white.
constexpr std::array<Pixel, 4> four_pixels{0xff3a8a2a, 0x00ffffff, 0xffe08030, 0xffffffff};

TEST(Pictures, KeepTheirColoursWhetherTheyStandOrFall) {
  const Colours colours(latest_rules());
  for (const PictureForm form : {PictureForm::firm, PictureForm::loose}) {
    Lab lab(Size{4, 9});
    const World clip = clip_of_picture(latest_rules(), four_pixels, {4, 1}, form);
    paste_into(lab.world(), pastes_of(clip, {0, 5}, {4, 9}).at(0));
    ASSERT_TRUE(lab.settles());
    const int y = form == PictureForm::firm ? 5 : 8;
    std::multiset<Pixel> seen;
    for (int x = 0; x < 4; ++x) seen.insert(colours.of(lab.world().cell(Point{x, y}), 0));
    EXPECT_EQ(seen, (std::multiset<Pixel>{0, 0xff338822, 0xffdd8833, 0xffffffff}));
  }
}

TEST(Pictures, StandUnderTheClassicRulesToo) {
  Lab lab(clip_of_picture(classic_rules(), four_pixels, {1, 4}));
  EXPECT_EQ(lab.at(0, 0), "plant");
  EXPECT_EQ(lab.at(0, 1), "empty");
  for (const int y : {2, 3}) {
    EXPECT_TRUE(classic_rules().is_solid(lab.world().cell(Point{0, y}).material)) << lab.at(0, y);
  }
}

TEST(Pictures, AreMadeOnlyOfWhatIsAllowed) {
  std::vector<Material> barred(latest_rules().materials().begin(),
                               latest_rules().materials().end());
  std::erase(barred, material::wood);
  const auto made = [&](PictureForm form) {
    return clip_of_picture(latest_rules(), four_pixels, {4, 1}, form, barred);
  };
  EXPECT_EQ(made(PictureForm::firm).count(material::wood), 3);
  EXPECT_TRUE(made(PictureForm::loose).is_empty());
}

TEST(Snapshots, ReadBackExactlyAndAreRefusedWhenCutShortOrNewer) {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    RandomPlay play(seed);
    for (int tick = 0; tick < 30; ++tick) play.advance();
    Bytes bytes = encode_snapshot(play.world());
    const World again = std::get<Snapshot>(decode_snapshot(bytes)).world;
    EXPECT_TRUE(same_cells(again, play.world()));
    EXPECT_EQ(std::pair(again.tick(), again.seed()),
              std::pair(play.world().tick(), play.world().seed()));
    const ByteView cut = ByteView(bytes).first(bytes.size() * seed / 20);
    EXPECT_TRUE(std::holds_alternative<std::string>(decode_snapshot(cut)));
    bytes[0] = snapshot_version + 1;
    EXPECT_TRUE(std::get<std::string>(decode_snapshot(bytes)).ends_with("needs a newer Sandlot"));
  }
}

}  // namespace
}  // namespace sandlot
