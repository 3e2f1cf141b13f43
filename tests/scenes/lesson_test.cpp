// The lessons show what their signs say.
#include <gtest/gtest.h>

#include "common/engine/readings.hpp"
#include "common/rules/versions.hpp"
#include "common/scene/starters.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

Lab lesson(std::string_view name, Size size = starter_size) {
  return Lab(starter_snapshot(latest_rules(), *find_starter(name), 1, size));
}

double celsius_in(Lab& lab) {
  return reading_of(lab.simulation(), lab.simulation().signs().all().front()).value_or(0) / 1000.0;
}

int count_in(const Lab& lab, std::string_view name, Rect area) {
  return count_materials(lab.world(), area)[id_of(material_named(name))];
}

void expect_two_plateaus(Size size) {
  SCOPED_TRACE(size.width);
  Lab lab = lesson("heating-curve", size);
  std::vector<double> readings;  // a second apart
  for (int i = 0; i < 200; ++i) {
    readings.push_back(celsius_in(lab));
    lab.run(ticks_per_second);
  }
  const auto seconds_within = [&](double degrees, double of) {
    return std::count_if(readings.begin(), readings.end(),
                         [&](double reading) { return std::abs(reading - of) <= degrees; });
  };
  SCOPED_TRACE(testing::PrintToString(readings));
  EXPECT_LT(readings.front(), -10);
  EXPECT_GE(seconds_within(1, 0), 20);
  // It climbs about a degree a second here, so two or three readings fall within these two.
  EXPECT_LE(seconds_within(1, 50), size == starter_size ? 2 : 3);
  EXPECT_GE(seconds_within(3, 100), 15);
  EXPECT_LT(*std::max_element(readings.begin(), readings.end()), 115);
}

TEST(Lessons, TheHeatingCurveIsFlatWhereIceMeltsAndWaterBoilsInARoomOfAnySize) {
  for (const Size size : {starter_size, {512, 288}, {384, 640}, {2048, 1152}})
    expect_two_plateaus(size);
}

TEST(Lessons, IceCoolsAGlassOfWaterToFreezingPoint) {
  Lab lab(Size{24, 20});
  lab.fill("ice", {0, 0, 24, 10}, 0);
  lab.fill("water", {0, 10, 24, 20}, 30);
  lab.run(ticks_per_second);
  EXPECT_LE(lab.celsius(12, 19), 1);
  // 240 cells that cool by 30 degrees melt 90 of ice, whose latent heat is 80 degrees' worth.
  EXPECT_NEAR(lab.count("water") - 240, 90, 30);
}

TEST(Lessons, TheColumnSortsItself) {
  Lab lab = lesson("density-column");
  lab.run(10 * ticks_per_second);
  EXPECT_EQ((std::array{lab.at(512, 380), lab.at(512, 450), lab.at(512, 520)}),
            (std::array<std::string_view, 3>{"oil", "water", "mercury"}));
  EXPECT_EQ(lab.pieces().all().size(), 5U);
}

TEST(Lessons, TheStillBoilsDryAndLeavesItsSaltBehind) {
  for (const Size size : {starter_size, Size{512, 288}}) {
    Lab lab = lesson("distillation", size);
    const int brine = lab.count("salt-water");
    const Rect tank{size.width / 2, 0, size.width, size.height};
    const auto is_over = [&] {
      return lab.count("salt-water") == 0 && lab.count("water") > brine * 97 / 100;
    };
    ASSERT_TRUE(lab.runs_until(90 * ticks_per_second, is_over))
        << size.width << ": " << lab.count("salt-water");
    EXPECT_GT(count_in(lab, "water", tank), brine * 95 / 100);
    EXPECT_EQ(count_in(lab, "salt", tank), 0);
    EXPECT_NEAR(lab.count("salt"), brine, brine / 50.0);
  }
}

}  // namespace
}  // namespace sandlot
