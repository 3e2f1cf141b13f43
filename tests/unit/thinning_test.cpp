#include "server/store/thinning.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "server/limits.hpp"

namespace sandlot {
namespace {

constexpr int64_t hour = 3600;

// A checkpoint every 15 s for six hours, thinned after each as the store does.
std::vector<Checkpoint> history_within(int64_t budget) {
  std::vector<Checkpoint> all;
  for (int64_t id = 1; id * 15 <= 6 * hour; ++id) {
    all.push_back({id, id == 100 ? Occasion::named : Occasion::automatic, "", id == 100, id * 15,
                   900, 200'000, 20'000});
    const auto [keyframes, journals] = thin(all, budget, id * 15);
    int64_t bytes = 0;
    for (Checkpoint& checkpoint : all) {
      if (std::count(keyframes.begin(), keyframes.end(), checkpoint.id) > 0) {
        checkpoint.keyframe_bytes = 0;
      }
      if (std::count(journals.begin(), journals.end(), checkpoint.id) > 0) {
        checkpoint.journal_bytes = 0;
      }
      bytes += checkpoint.keyframe_bytes + checkpoint.journal_bytes;
    }
    EXPECT_LE(bytes, std::max<int64_t>(budget, 640'000));
    std::erase_if(all, [](const Checkpoint& c) { return c.keyframe_bytes + c.journal_bytes == 0; });
  }
  std::erase_if(all, [](const Checkpoint& c) { return c.keyframe_bytes == 0; });
  return all;
}

TEST(Thinning, KeepsTheRecentPastDenseAndTheFarPastSparse) {
  const std::vector<Checkpoint> kept = history_within(megabytes(16));
  EXPECT_EQ(kept.front().id, 1);
  for (size_t i = 1; i < kept.size(); ++i) {
    EXPECT_LE(kept[i].at - kept[i - 1].at, 15 + (6 * hour - kept[i - 1].at) / 5)
        << "before " << kept[i].id;
  }
}

TEST(Thinning, NeverTakesTheNewestTwoOrOneThatIsKept) {
  std::vector<int64_t> ids;
  for (const Checkpoint& checkpoint : history_within(1)) ids.push_back(checkpoint.id);
  EXPECT_EQ(ids, (std::vector<int64_t>{100, 1439, 1440}));
}

TEST(Thinning, LimitsTheNumberOfSmallKeyframes) {
  EXPECT_EQ(history_within(megabytes(1000)).size(), max_keyframes);
}

}  // namespace
}  // namespace sandlot
