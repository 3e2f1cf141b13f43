// Each material lands in its own way.
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

// How many cells of a small block are thrown back up clear of the floor, at the most.
int thrown_up(std::string_view name) {
  Lab lab(Size{160, 130});
  lab.fill(name, {75, 5, 85, 15});
  lab.run(27);
  int most = 0;
  for (int tick = 0; tick < 20; ++tick) {
    lab.run(1);
    most = std::max(most, lab.count(name, {0, 0, 160, 119}));
  }
  return most;
}

TEST(Landing, MoltenIronSpattersWaterSplashesAndAcidMercuryAndDirtHardlyDo) {
  const int water = thrown_up("water");
  EXPECT_GT(water, 10);
  EXPECT_GT(thrown_up("molten-iron"), water);
  for (const std::string_view name : {"acid", "mercury", "dirt"})
    EXPECT_LT(thrown_up(name), water / 2) << name;
}

TEST(Landing, AFilmOfMercuryGathersIntoABeadAndOneOfWaterDoesNot) {
  for (const std::string_view name : {"mercury", "water"}) {
    Lab lab(Size{80, 20});
    lab.fill(name, {25, 19, 55, 20});
    ASSERT_TRUE(lab.settles());
    const bool beads = name == "mercury";
    EXPECT_EQ(lab.bounds(name).height(), beads ? 3 : 1) << lab.text();
    EXPECT_EQ(lab.bounds(name).width() < 15, beads) << lab.text();
  }
}

TEST(Landing, HoneyIsLaidToOneSideAndThenTheOther) {
  Lab lab(Size{100, 100});
  const auto lean = [&] {
    return lab.count("honey", {50, 60, 100, 100}) - lab.count("honey", {0, 60, 50, 100});
  };
  lab.pour("honey", {50, 10}, 3, 40);
  for (const int side : {1, -1, 1, -1}) {
    const int before = lean();
    lab.pour("honey", {50, 10}, 3, 20);
    EXPECT_GT((lean() - before) * side, 15);
  }
}

TEST(Landing, FoamComesDownInOnePieceWhereSnowScatters) {
  for (const std::string_view name : {"foam", "snow"}) {
    Lab lab(Size{100, 120});
    lab.fill(name, {45, 5, 55, 15});
    lab.run(80);
    EXPECT_GT(lab.bounds(name).top, 20) << name;
    EXPECT_EQ(lab.bounds(name).width() == 10 && lab.bounds(name).height() == 10, name == "foam");
  }
}

}  // namespace
}  // namespace sandlot
