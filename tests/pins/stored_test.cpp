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
#include "server/store/works.hpp"
#include "tests/pins/samples.hpp"

namespace sandlot {
namespace {

struct EveryTick {
  Playback playback;
  std::vector<std::string> checksums;
  std::vector<std::string> checksums_of_cells;

  void take(Record record, ByteView ledger = {}) {
    const bool is_keyframe = std::holds_alternative<Keyframe>(record);
    ASSERT_EQ(playback.take(std::move(record), ledger), "");
    if (is_keyframe) note();
    while (playback.step()) note();
  }
  void note() {
    Simulation& simulation = playback.simulation()->simulation();
    checksums.push_back(to_hex(simulation.checksum()));
    checksums_of_cells.push_back(to_hex(simulation.cells().checksum()));
  }
  // With ledgers, so that each undo is worked out from the tags and not read from its patch.
  void take_history(Store& store, const std::string& room) {
    for (const Checkpoint& checkpoint : store.checkpoints(room)) {
      const PackedCheckpoint packed = store.read(room, checkpoint.id).value();
      take(unpack_record(packed.header).value());
      take(unpack_record(packed.keyframe).value(), decompress(packed.ledger).value());
      for (const Bytes& page : packed.pages) take(unpack_record(page).value());
    }
  }

  void expect_as_released(int release) const {
    const std::vector<std::string> released = released_lines(release, "ticks.txt");
    ASSERT_GT(released.size(), 300);
    ASSERT_EQ(checksums.size(), released.size());
    for (size_t i = 0; i < released.size(); ++i) ASSERT_EQ(checksums[i], released[i]) << "at " << i;
    EXPECT_EQ(playback.mismatches(), 0);
  }
};

// Opens a copy, since opening a database may migrate it.
void with_released_store(int release, const std::string& name,
                         const std::function<void(Store&)>& use) {
  const std::filesystem::path folder = testing::TempDir() + "sandlot-" + std::to_string(getpid());
  std::filesystem::create_directory(folder);
  std::filesystem::copy(released_path(release, name), folder);
  use(*DataFolder(folder).open());
  std::filesystem::remove_all(folder);
}

class Stored : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Released, Stored, testing::Values(1, 2, 3),
                         testing::PrintToStringParamName());

class StoredWithPack : public Stored {};
INSTANTIATE_TEST_SUITE_P(Released, StoredWithPack, testing::Values(2, 3),
                         testing::PrintToStringParamName());

TEST_P(Stored, AReplayPlaysEveryTick) {
  EveryTick played;
  read_replay(released_file(GetParam(), "room.replay"),
              [&](Record record) { played.take(std::move(record)); });
  played.expect_as_released(GetParam());
}

TEST_P(Stored, ADatabasePlaysEveryTick) {
  EveryTick played;
  with_released_store(GetParam(), "sandlot.db",
                      [&](Store& store) { played.take_history(store, "beach"); });
  played.expect_as_released(GetParam());
}

// These files have the `hash` of a fork, or of a remix, that the release made at each tick.
TEST(Released, ARoomWithARemovalAndItsWorkPlayEveryTick) {
  EveryTick room;
  EveryTick work;
  with_released_store(2, "removal/sandlot.db", [&](Store& store) {
    room.take_history(store, "yard");
    read_replay(file_of_work(store, "mwjpt6u76e865c", WorkFile::replay).value_or(""),
                [&](Record record) { work.take(std::move(record)); });
  });
  EXPECT_EQ(room.checksums_of_cells, released_lines(2, "removal/ticks.txt"));
  EXPECT_EQ(work.checksums_of_cells, released_lines(2, "removal/work-ticks.txt"));
  EXPECT_EQ(room.playback.mismatches() + work.playback.mismatches(), 0);
}

TEST_P(Stored, AWorldFileOpensAndIsWrittenAgainAsItWas) {
  const std::string file = released_file(GetParam(), "world.sandlot");
  const Snapshot snapshot = read_world_or_scene(file, nullptr).snapshot;
  EXPECT_EQ(to_hex(simulation_of(snapshot).checksum()),
            released_lines(GetParam(), "ticks.txt").back());
  EXPECT_EQ(encode_snapshot(snapshot.world, snapshot.parts),
            decompress(as_bytes(file).subspan(file.find('\n') + 1)));
}

TEST_P(StoredWithPack, ItsPackCompilesAsItDid) {
  const Snapshot with_pack =
      read_world_or_scene(released_file(GetParam(), "world.sandlot"), nullptr).snapshot;
  const std::string text = released_file(GetParam(), "pack.toml");
  EXPECT_EQ(rules_with_pack_text(*rules_of_version(GetParam()), text)->id(),
            with_pack.world.rules().id());
}

TEST(Released, ASceneKeepsItsPiecesAndJoints) {
  const Simulation simulation = simulation_of(
      read_world_or_scene(released_file(3, "scene.txt"), rules_of_version(3)).snapshot);
  EXPECT_EQ(simulation.pieces().all().size(), 5);
  EXPECT_EQ(simulation.joints().all().size(), 4);
}

TEST(Released, AWorldFileWithoutAPackOpens) {
  const Snapshot plain = read_world_or_scene(released_file(2, "plain.sandlot"), nullptr).snapshot;
  EXPECT_EQ(&plain.world.rules(), rules_of_version(2));
  EXPECT_EQ(to_hex(simulation_of(plain).checksum()), "e86ed0ae787d49dd");
}

}  // namespace
}  // namespace sandlot
