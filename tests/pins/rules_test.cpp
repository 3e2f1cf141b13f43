// Each version of the rules gives the worlds that it gave when it was released, bit for bit.
#include <gtest/gtest.h>

#include <set>

#include "server/formats/world_file.hpp"
#include "tests/pins/samples.hpp"
#include "tests/pins/vivid_runs.hpp"

namespace sandlot {
namespace {

// Checks the runs whose names hold `word`, and returns how many there were.
int check_runs(int version, std::string_view word,
               const std::function<void(const Command&)>& on_command = {}) {
  const std::vector<PinnedRun> runs = runs_of_version(version);
  const std::vector<std::string> lines = released_lines(version, "checksums.txt");
  EXPECT_EQ(runs.size(), lines.size());
  int checked = 0;
  for (uint32_t i = 0; i < std::min(runs.size(), lines.size()); ++i) {
    if (runs[i].name.find(word) == std::string::npos) continue;
    std::optional<Snapshot> saved;
    if (!runs[i].world_file.empty())
      saved = read_world_or_scene(released_file(version, runs[i].world_file), nullptr).snapshot;
    EXPECT_EQ(PinnedPlay(runs[i], i, std::move(saved)).line(on_command), lines[i]);
    ++checked;
  }
  return checked;
}

TEST(Classic, ItsIdAndItsTablesArePinned) {
  EXPECT_EQ(to_hex(classic_rules().id()), "6cc0d054588ae19d");
  EXPECT_EQ(to_hex(hash_of(definition_of_version(1))), "4aafc68317083854");
}

TEST(Classic, TheComparisonScenesArePinned) { EXPECT_EQ(check_runs(1, "scene "), 5); }

TEST(Classic, TheStartersArePinned) { EXPECT_EQ(check_runs(1, "starter "), 7); }

TEST(Classic, EveryReactionIsPinned) { EXPECT_EQ(check_runs(1, " with "), 60); }

TEST(Classic, EveryMaterialAndCommandIsPinned) {
  std::set<size_t> kinds;
  EXPECT_EQ(check_runs(1, " near ", [&](const Command& command) { kinds.insert(command.index()); }),
            3 * 71);
  EXPECT_EQ(kinds.size(), 14);
}

TEST(Kinetic, ItsIdAndItsTablesArePinned) {
  EXPECT_EQ(to_hex(rules_of_version(2)->id()), "cb0c4670358a647f");
  EXPECT_EQ(to_hex(hash_of(definition_of_version(2))), "cb0c4670358a647e");
}

TEST(Kinetic, TheComparisonScenesArePinned) { EXPECT_EQ(check_runs(2, "scene "), 5); }

TEST(Kinetic, TheStartersArePinned) { EXPECT_EQ(check_runs(2, "starter "), 18); }

TEST(Kinetic, EveryReactionIsPinned) { EXPECT_EQ(check_runs(2, " with "), 124); }

// The three commands that only journals have are in the stored histories.
TEST(Kinetic, EveryMaterialAndCommandIsPinned) {
  std::set<size_t> kinds;
  EXPECT_EQ(check_runs(2, " near ", [&](const Command& command) { kinds.insert(command.index()); }),
            3 * 175);
  EXPECT_EQ(kinds.size(), 21);
}

TEST(Vivid, ItsIdAndItsTablesArePinned) {
  EXPECT_EQ(to_hex(rules_of_version(3)->id()), "346dcab08b131663");
  EXPECT_EQ(to_hex(hash_of(definition_of_version(3))), "346dcab08b131662");
}

TEST(Vivid, TheComparisonScenesArePinned) { EXPECT_EQ(check_runs(3, "scene "), 5); }

TEST(Vivid, TheStartersArePinned) { EXPECT_EQ(check_runs(3, "starter "), 27); }

TEST(Vivid, TheCoursesArePinned) { EXPECT_EQ(check_runs(3, "course "), 12); }

TEST(Vivid, EveryReactionIsPinned) { EXPECT_EQ(check_runs(3, " with "), 145); }

TEST(Vivid, EveryMaterialAndCommandIsPinned) {
  std::set<size_t> kinds;
  EXPECT_EQ(check_runs(3, " near ", [&](const Command& command) { kinds.insert(command.index()); }),
            3 * 193);
  EXPECT_EQ(kinds.size(), 37);
}

}  // namespace
}  // namespace sandlot
