// A room's history, as each release stored it, plays exactly, tick by tick. ticks.txt has the
// checksum that it gave at each keyframe and after each tick.
#include <gtest/gtest.h>
#include <unistd.h>

#include "common/history/playback.hpp"
#include "common/rules/versions.hpp"
#include "common/scene/snapshot.hpp"
#include "server/formats/compression.hpp"
#include "server/formats/replay_file.hpp"
#include "server/formats/world_file.hpp"
#include "server/store/data_folder.hpp"
#include "tests/pins/samples.hpp"

namespace sandlot {
namespace {

struct EveryTick {
  Playback playback;
  std::vector<std::string> checksums;

  void take(Record record, ByteView ledger = {}) {
    const bool is_keyframe = std::holds_alternative<Keyframe>(record);
    ASSERT_EQ(playback.take(std::move(record), ledger), "");
    if (is_keyframe) note();
    while (playback.step()) note();
  }
  void note() { checksums.push_back(to_hex(playback.simulation()->simulation().checksum())); }

  void expect_as_released(int release) const {
    const std::vector<std::string> released = released_lines(release, "ticks.txt");
    ASSERT_GT(released.size(), 300);
    ASSERT_EQ(checksums.size(), released.size());
    for (size_t i = 0; i < released.size(); ++i) ASSERT_EQ(checksums[i], released[i]) << "at " << i;
    EXPECT_EQ(playback.mismatches(), 0);
  }
};

class Stored : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Released, Stored, testing::Values(1, 2),
                         testing::PrintToStringParamName());

TEST_P(Stored, AReplayPlaysEveryTick) {
  EveryTick played;
  read_replay(released_file(GetParam(), "room.replay"),
              [&](Record record) { played.take(std::move(record)); });
  played.expect_as_released(GetParam());
}

// With ledgers, so that each undo is worked out from the tags and not read from its patch.
TEST_P(Stored, ADatabasePlaysEveryTick) {
  const std::filesystem::path folder = testing::TempDir() + "sandlot-" + std::to_string(getpid());
  std::filesystem::create_directory(folder);
  std::filesystem::copy(released_path(GetParam(), "sandlot.db"), folder);
  const std::unique_ptr<Store> store = DataFolder(folder).open();
  EveryTick played;
  for (const Checkpoint& checkpoint : store->checkpoints("beach")) {
    const PackedCheckpoint packed = store->read("beach", checkpoint.id).value();
    played.take(unpack_record(packed.header).value());
    played.take(unpack_record(packed.keyframe).value(), decompress(packed.ledger).value());
    for (const Bytes& page : packed.pages) played.take(unpack_record(page).value());
  }
  played.expect_as_released(GetParam());
  std::filesystem::remove_all(folder);
}

TEST_P(Stored, AWorldFileOpensAndIsWrittenAgainAsItWas) {
  const std::string file = released_file(GetParam(), "world.sandlot");
  const Snapshot snapshot = read_world_or_scene(file, nullptr).snapshot;
  EXPECT_EQ(to_hex(simulation_of(snapshot).checksum()),
            released_lines(GetParam(), "ticks.txt").back());
  EXPECT_EQ(encode_snapshot(snapshot.world, snapshot.parts),
            decompress(as_bytes(file).subspan(file.find('\n') + 1)));
}

TEST(Released, APackCompilesAsItDidAndAWorldFileWithoutOneOpens) {
  const Snapshot with_pack =
      read_world_or_scene(released_file(2, "world.sandlot"), nullptr).snapshot;
  EXPECT_EQ(rules_with_pack_text(*rules_of_version(2), released_file(2, "pack.toml"))->id(),
            with_pack.world.rules().id());
  const Snapshot plain = read_world_or_scene(released_file(2, "plain.sandlot"), nullptr).snapshot;
  EXPECT_EQ(&plain.world.rules(), rules_of_version(2));
  EXPECT_EQ(to_hex(simulation_of(plain).checksum()), "e86ed0ae787d49dd");
}

}  // namespace
}  // namespace sandlot
