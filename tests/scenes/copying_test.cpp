// A copy works like its original, however it is flipped or turned.
#include "common/scene/copying.hpp"

#include <gtest/gtest.h>

#include "server/formats/world_file.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

std::vector<Orientation> every_orientation() {
  std::vector<Orientation> all;
  all.reserve(8);
  for (int i = 0; i < 8; ++i) all.push_back({i >= 4, i % 4});
  return all;
}

void paste_clip(Lab& lab, const Snapshot& clip, Point corner = {}) {
  const auto commands = commands_to_paste(clip, corner, lab.world().size());
  for (const Command& command : std::get<0>(commands)) lab.simulation().apply({}, command);
}

Rect box_about(Point centre, Point half) {
  return {centre.x - half.x, centre.y - half.y, centre.x + half.x + 1, centre.y + half.y + 1};
}

// A square world of walled bays, with a machine in the middle of each.
class Workshop {
 public:
  static constexpr int bay = 48;
  static constexpr int side = 3 * bay;

  Workshop(const Ruleset& rules, uint32_t seed) : lab(World(rules, {side, side})), random_(seed) {
    lab.fill("wall", {0, 0, side, side});
    for (int i = 0; i < 9; ++i) {
      const Point at{i % 3 * bay + bay / 2, i / 3 * bay + bay / 2};
      lab.fill("empty", box_about(at, {21, 21}));
      const std::array builders{&Workshop::piston, &Workshop::laser, &Workshop::fan,
                                &Workshop::belt,   &Workshop::rotor, &Workshop::crate};
      (this->*random_.pick(builders))(at);
    }
  }

  Lab lab;
  std::vector<Point> fans;
  std::vector<Point> belts;

 private:
  // Returns the way that it faces. Half are on a wire, and half of those have power.
  Point place(const std::string& family, Point at, Point half) {
    const size_t way = random_.below(4);
    lab.fill(family + std::array{"-right", "-down", "-left", "-up"}[way], box_about(at, half));
    const Point ahead = Orientation{false, static_cast<int>(way)}({1, 0});
    const auto behind = [&](int cells) {
      return box_about(at - Point{ahead.x * (half.x + cells), ahead.y * (half.y + cells)}, {});
    };
    if (family != "fan" && random_.one_in(2)) {
      lab.fill("wire", behind(1));
      if (random_.one_in(2)) lab.fill("battery", behind(2));
    }
    return ahead;
  }
  void piston(Point at) { place("piston", at, random_.point({4, 4})); }
  void laser(Point at) {
    const Point ahead = place("laser", at, {});
    const int slant = random_.one_in(2) ? 1 : -1;
    for (int i = -4; i <= 4; ++i)
      lab.fill("mirror", box_about(at + Point{ahead.x * 10 + i, ahead.y * 10 + i * slant}, {}));
  }
  void fan(Point at) {
    place("fan", at, {4, 4});
    fans.push_back(at);
  }
  void belt(Point at) {
    lab.fill(random_.one_in(2) ? "conveyor-left" : "conveyor-right", box_about(at, {21, 0}));
    for (const int y : {-1, 1}) lab.fill("sand", box_about(at + Point{0, y}, {}));
    belts.push_back(at);
  }
  void rotor(Point at) {
    lab.fill("wood", box_about(at, {random_.between(8, 15), random_.between(2, 4)}));
    for (int presses = random_.between(1, 2); presses > 0; --presses)
      lab.simulation().apply({}, Handle{random_.one_in(4) ? Handling::pin : Handling::motor, at});
  }
  void crate(Point at) {
    lab.fill("iron", box_about(at, {random_.between(2, 9), random_.between(2, 9)}));
    lab.simulation().apply({}, Handle{Handling::loosen, at});
  }

  Random random_;
};

TEST(Copies, OfRandomMachinesWorkAsTheirOriginalsInEveryOrientation) {
  constexpr int side = Workshop::side;
  for (uint32_t seed = 0; seed < seeds(6); ++seed) {
    const Ruleset& rules = seed % 2 == 0 ? latest_rules() : *rules_named("kinetic");
    Workshop shop(rules, seed);
    Lab& original = shop.lab;
    // Without gravity no way is special. The copy is made with rods half out and rotors tilted.
    const ChangeClimate weightless{{.gravity = 0}};
    original.simulation().apply({}, weightless);
    original.run(static_cast<int>(seed * 7 % 30));
    const Snapshot clip = copy_of(original.simulation(), {0, 0, side, side});
    original.run(60);

    for (const Orientation orientation : every_orientation()) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", mirrored " << orientation.mirrored
                                      << ", quarters " << orientation.quarters);
      Lab copy(World(rules, {side, side}));
      copy.simulation().apply({}, weightless);
      const Snapshot laid = turned(clip, orientation);
      paste_clip(copy,
                 std::get<Snapshot>(decode_snapshot(encode_snapshot(laid.world, laid.parts))));
      copy.run(60);
      const Point far = orientation({side - 1, side - 1});
      const auto moved = [&](Point p) {
        return orientation(p) - Point{std::min(far.x, 0), std::min(far.y, 0)};
      };

      for (Point p; p.y < side; ++p.y) {
        for (p.x = 0; p.x < side; ++p.x) {
          const Point there = moved(p);
          for (const std::string_view made : {"piston-rod", "beam"})
            ASSERT_EQ(original.at(p.x, p.y) == made, copy.at(there.x, there.y) == made)
                << made << " at " << p.x << ", " << p.y;
        }
      }
      for (const Point fan : shop.fans) {
        const Point wanted = orientation(original.air().velocity(fan));
        const Point wind = copy.air().velocity(moved(fan));
        EXPECT_GT(wind.x * wanted.x + wind.y * wanted.y,
                  (wanted.x * wanted.x + wanted.y * wanted.y) / 2);
      }
      // A belt works only while it is level.
      for (const Point belt : orientation.quarters % 2 == 0 ? shop.belts : std::vector<Point>{}) {
        const Point end =
            belt + Point{original.at(belt.x + 21, belt.y - 1) == "sand" ? 21 : -21, 0};
        ASSERT_EQ(original.at(end.x, end.y - 1), "sand");
        EXPECT_EQ(copy.at(moved(end).x, moved(end).y - 1), "sand");
      }
      ASSERT_EQ(copy.pieces().all().size(), original.pieces().all().size());
      for (size_t i = 0; i < copy.pieces().all().size(); ++i) {
        const Piece& first = original.pieces().all()[i];
        const Piece& second = copy.pieces().all()[i];
        EXPECT_EQ(second.laid.origin, moved(first.laid.origin));
        EXPECT_EQ(second.mount == Mount::none, first.mount == Mount::none);
        EXPECT_EQ(second.size(), first.size());
        EXPECT_NEAR(second.motion.spin, first.motion.spin * (orientation.mirrored ? -1 : 1), 8);
        EXPECT_EQ(std::abs(second.motion.spin) > 30, first.mount > Mount::pin);
      }
    }
  }
}

TEST(Copies, OfATiltedPlankAreStillStraight) {
  Lab lab(Size{80, 80});
  lab.fill("wood", box_about({40, 40}, {25, 2}));
  lab.simulation().apply({}, Handle{Handling::motor, {40, 40}});
  for (int looks = 0; looks < 12; ++looks) {
    lab.run(7);
    for (const Orientation orientation : every_orientation()) {
      Lab copy(Size{80, 80});
      paste_clip(copy, turned(copy_of(lab.simulation(), {0, 0, 80, 80}), orientation));
      Rect box;
      for (const Point p : *copy.pieces().all().at(0).shape) box = box.united(box_about(p, {}));
      EXPECT_EQ(box.width() * box.height(), 51 * 5) << looks << " " << orientation.quarters;
    }
  }
}

TEST(Copies, KeepAWheelApartFromTheStandThatItTouches) {
  Lab lab(Size{120, 40});
  lab.fill("wood", {10, 10, 31, 15});
  lab.simulation().apply({}, Handle{Handling::motor, {20, 12}});
  lab.fill("wood", {10, 15, 31, 40});
  paste_clip(lab, copy_of(lab.simulation(), {0, 0, 40, 40}), {60, 0});
  ASSERT_EQ(lab.pieces().all().size(), 2U);
  EXPECT_EQ(lab.pieces().all().back().size(), 21U * 5);
}

TEST(Copies, CanBeCutAndNudgedInAPause) {
  Lab lab(Size{80, 60});
  lab.simulation().apply({}, Pause{true});
  lab.fill("wood", {20, 28, 41, 33});
  lab.simulation().apply({}, Handle{Handling::motor, {30, 30}});
  const Snapshot clip = copy_of(lab.simulation(), {10, 10, 50, 50});
  lab.fill("empty", {10, 10, 50, 50});
  lab.run(1);
  paste_clip(lab, clip, {13, 11});
  ASSERT_EQ(lab.pieces().all().size(), 1U);
  EXPECT_EQ(lab.pieces().all()[0].size(), 21U * 5);
  EXPECT_EQ(lab.pieces().all()[0].laid.origin, (Point{33, 31}));
}

TEST(Copies, OfTwoEndsOfAPieceAreTwoLoosePieces) {
  Lab lab(Size{120, 40});
  lab.fill("iron", {10, 5, 40, 30});
  lab.fill("empty", {15, 5, 35, 25});
  lab.simulation().apply({}, Handle{Handling::motor, {25, 27}});
  Lab copy(Size{120, 40});
  paste_clip(copy, copy_of(lab.simulation(), {0, 0, 60, 15}));
  ASSERT_EQ(copy.pieces().all().size(), 2U);
  ASSERT_TRUE(copy.settles());
  EXPECT_EQ(copy.count("iron", {0, 29, 120, 40}), 100);
}

TEST(Copies, TurnAPacksOwnFamilyAndNameWhatCannotTurn) {
  const auto rules = rules_with_pack_text(latest_rules(), R"(
    material.ram = { like = "piston-right", family = "ram" }
    material.mar = { like = "ram", family = "ram", facing = "left" }
    material.gale = { like = "fan-up" })");
  Lab lab(World(*rules, {2, 1}));
  lab.fill("ram", {0, 0, 1, 1});
  lab.fill("gale", {1, 0, 2, 1});
  const Lab flipped(turned({lab.world()}, {true, 0}));
  EXPECT_EQ(flipped.at(0, 0), "gale");
  EXPECT_EQ(flipped.at(1, 0), "mar");
  EXPECT_TRUE(unturnable_in(lab.world(), {true, 0}).empty());
  EXPECT_EQ(unturnable_in(lab.world(), {false, 2}), std::vector{*rules->find("gale")});
}

// So that a new machine cannot be added without its other ways.
TEST(Copies, CanFlipEveryBuiltInMaterialAndTurnAllButBelts) {
  for (const Ruleset* rules : every_version()) {
    for (const Material material : rules->materials()) {
      const MaterialSpec& s = rules->spec(material);
      for (const Orientation orientation : every_orientation()) {
        const bool stands_on_end =
            s.behaviour == Behaviour::conveyor && orientation.quarters % 2 == 1;
        EXPECT_TRUE(!faces_a_way(s) || stands_on_end || turned(*rules, material, orientation))
            << s.name;
      }
    }
  }
}

TEST(Copies, RefuseRunsThatLeaveTheirBox) {
  EXPECT_EQ((PastePiece{{}, {4, 4}, {}, {3, 13}}).fault(), "");
  EXPECT_EQ((PastePiece{{}, {4, 4}, {}, {3, 14}}).fault(), "a run of a piece is out of range");
}

}  // namespace
}  // namespace sandlot
