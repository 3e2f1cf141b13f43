#include "common/base/sort.hpp"

#include <gtest/gtest.h>

#include "tests/support/random_play.hpp"

namespace sandlot {
namespace {

TEST(SortBy, GivesWhatAStableSortGives) {
  Random random(1);
  for (int size = 0; size < 200; ++size) {
    std::vector<std::pair<int, int>> items(size);
    for (int i = 0; i < size; ++i) items[i] = {random.between(-9, 9) * 200'000'000, i};
    auto expected = items;
    std::sort(expected.begin(), expected.end());
    sort_by(items, [](const auto& item) { return item.first; });
    EXPECT_EQ(items, expected);
  }
}

}  // namespace
}  // namespace sandlot
