// The lessons show what their signs say.
#include <gtest/gtest.h>

#include "common/engine/readings.hpp"
#include "common/rules/versions.hpp"
#include "common/scene/starters.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

Lab lesson(std::string_view name) {
  return Lab(starter_snapshot(latest_rules(), *find_starter(name), 1));
}

int count_in(const Lab& lab, std::string_view name, Rect area) {
  return count_materials(lab.world(), area)[id_of(material_named(name))];
}

TEST(Lessons, TheHeatingCurveLingersWhereIceMeltsAndWaterBoils) {
  Lab lab = lesson("heating-curve");
  // For how many quarters of a second the thermometer is in each band of ten degrees, from -15.
  std::array<int, 16> times{};
  for (int i = 0; i < 4 * 130; ++i) {
    lab.run(ticks_per_second / 4);
    const int64_t reading =
        reading_of(lab.simulation(), lab.simulation().signs().all().front()).value_or(0);
    ++times.at((reading / 1000 + 15) / 10);
  }
  const int slope = *std::max_element(times.begin() + 4, times.begin() + 9);
  EXPECT_GT(times[1], slope * 3 / 2) << testing::PrintToString(times);
  EXPECT_GT(times[11], slope * 3) << testing::PrintToString(times);
  EXPECT_EQ(times[13], 0);
}

TEST(Lessons, TheColumnSortsItself) {
  Lab lab = lesson("density-column");
  lab.run(10 * ticks_per_second);
  EXPECT_EQ((std::array{lab.at(512, 380), lab.at(512, 450), lab.at(512, 520)}),
            (std::array<std::string_view, 3>{"oil", "water", "mercury"}));
  EXPECT_EQ(lab.pieces().all().size(), 5U);
}

TEST(Lessons, TheStillLeavesItsSaltBehind) {
  Lab lab = lesson("distillation");
  lab.run(25 * ticks_per_second);
  const Rect tank{520, 480, 680, 556};
  EXPECT_GT(count_in(lab, "water", tank), 2000);
  EXPECT_EQ(count_in(lab, "salt", tank) + count_in(lab, "salt-water", tank), 0);
  EXPECT_GT(lab.count("salt"), 2000);
}

}  // namespace
}  // namespace sandlot
