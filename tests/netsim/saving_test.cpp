// A room with a crowd in it, saved to a real store and read back.
#include <gtest/gtest.h>

#include "common/brush/clip.hpp"
#include "common/history/playback.hpp"
#include "common/scene/snapshot.hpp"
#include "server/formats/compression.hpp"
#include "server/formats/replay_file.hpp"
#include "server/store/history.hpp"
#include "server/store/moments.hpp"
#include "server/store/replay_stream.hpp"
#include "server/store/room_archive.hpp"
#include "tests/netsim/network.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

const Visitor host{.player = "host", .is_host = true};

class SavedRoom {
 public:
  explicit SavedRoom(uint32_t seed = 1)
      : network(seed, {.size = {128, 48}, .archive = archive()}) {}

  std::shared_ptr<Archive> archive() {
    const auto lease = std::make_shared<Lease>();
    lease->room = "r";
    return std::make_shared<RoomArchive>(saver, lease, budget);
  }
  Store& saved() {
    EXPECT_TRUE(saver.wait(nullptr, seconds(60)));
    network.room().save();
    EXPECT_TRUE(saver.wait(nullptr, seconds(60)));
    return store;
  }
  RoomContents reopened() { return recover(store, "r", saved().room("r").value_or(StoredRoom{})); }

  void play(int turns) {
    Random& random = network.random();
    const std::vector<Material> palette = random_palette(random);
    while (network.devices().size() < 3) network.join({.link = {ms(60), ms(20)}});
    for (int turn = 0; turn < turns; ++turn) {
      Device& device = network.devices()[random.below(3)];
      const Point at = random.point(network.world().size());
      const Brush brush{random.pick(palette), 4};
      const std::array<Command, 9> commands{
          Undo{},       Undo{},       Undo{},
          Redo{},       Redo{},       SingleStep{},
          Pause{false}, Pause{false}, Shape{Figure::ellipse, false, brush, at, at + Point{30, 20}}};
      if (random.one_in(3)) {
        wander(device, brush, turn);
      } else if (stop_painting(device); random.one_in(30)) {
        device.client.command(Clear{});
      } else {
        device.client.command(random.pick(commands));
      }
      network.run(ms(random.between(0, 700)));
      EXPECT_TRUE(saver.wait(nullptr, seconds(60)));
    }
  }

  Store store{open_sqlite(":memory:", Access::write), Access::write};
  Saver saver{store, std::make_shared<Metrics>()};
  DiskBudget budget{megabytes(32)};
  Network network;
};

testing::AssertionResult same_tags(const World& a, const World& b) {
  int differing = 0;
  for_each_filled(a, [&](Index at) { differing += a.tag(at) != b.tag(at) ? 1 : 0; });
  return differing == 0 ? testing::AssertionSuccess()
                        : testing::AssertionFailure() << differing << " tags differ";
}

TEST(Saving, ARoomThatIsOnlyLookedAtIsNotStored) {
  SavedRoom room;
  Device& device = room.network.join();
  device.client.hover({Point{1, 1}, {}});
  room.network.run(seconds(30));
  EXPECT_FALSE(room.saved().has_room("r"));
}

TEST(Saving, ChatIsKeptWithTheRoomAndALineSentAgainIsSaidOnce) {
  SavedRoom room;
  Device& speaker = room.network.join();
  speaker.client.tell(Post{7, "hello"});
  room.network.run(seconds(1));
  room.network.restart(room.reopened());
  room.network.run(seconds(1));
  speaker.client.tell(Post{7, "hello"});
  speaker.client.tell(Say{"hello"});
  room.network.run(seconds(1));

  std::vector<int64_t> lines;
  for (const Said& said : news_of<Said>(room.network.join())) lines.push_back(said.line);
  EXPECT_EQ(lines, (std::vector<int64_t>{1, 2}));
}

TEST(Saving, RemovingSomeonesWorkTakesTheirChatFromTheStoreAndFromEveryPage) {
  SavedRoom room;
  Device& vandal = room.network.join();
  Device& away = room.network.join();
  Device& there = room.network.join();
  vandal.client.tell(Say{"rude"});
  there.client.tell(Say{"kind"});
  room.network.run(seconds(1));
  const PersonId person = news_of<Byline>(there).at(0).person;
  room.network.cut(away, seconds(2));
  const Fingerprint speaker = room.network.room().settings().chat.lines[0].speaker;
  room.network.room().removals().remove_chat_of(speaker);
  room.network.run(seconds(3));

  for (Device* device : {&away, &there}) {
    const std::vector<Unsaid> removals = news_of<Unsaid>(*device);
    ASSERT_EQ(removals.size(), 1);
    EXPECT_EQ(removals[0].person, person);
    EXPECT_EQ(removals[0].last_line, 2);
  }
  const ChatLog stored = room.reopened().settings.chat;
  ASSERT_EQ(stored.lines.size(), 1);
  EXPECT_EQ(stored.lines[0].text, "kind");
}

TEST(Saving, TheJournalLeadsToTheVerySameWorldAtAnyMoment) {
  for (uint32_t seed = 0; seed < seeds(4); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    SavedRoom room(seed);
    for (int round = 0; round < 6; ++round) {
      room.play(15);
      const RoomContents again = room.reopened();
      ASSERT_TRUE(same_cells(again.simulation->world(), room.network.world()));
      ASSERT_TRUE(same_tags(again.simulation->world(), room.network.world()));
      ASSERT_TRUE(again.persistence.journal_continues);
    }
    for (Device& device : room.network.devices()) {
      stop_painting(device);
      device.client.command(Pause{true});
    }
    ASSERT_TRUE(room.network.converges());
    for (Device& device : room.network.devices()) EXPECT_EQ(device.client.counters().repairs, 0);

    // A replay has no tags, and needs none of its keyframes but the first.
    Playback playback;
    std::vector<int64_t> ids;
    for (const Checkpoint& checkpoint : room.saved().checkpoints("r")) ids.push_back(checkpoint.id);
    ReplayStream stream(room.store, "r", ids);
    std::string replay;
    for (std::string piece; !(piece = stream.next()).empty();) replay += piece;
    read_replay(replay, [&](Record record) {
      if (std::holds_alternative<Keyframe>(record) && playback.simulation() != nullptr) return;
      ASSERT_EQ(playback.take(std::move(record)), "");
      playback.step_to_end();
    });
    EXPECT_TRUE(same_cells(playback.simulation()->world(), room.network.world()));
    EXPECT_GT(playback.matches(), 50);
    EXPECT_EQ(playback.mismatches(), 0);
  }
}

TEST(Saving, UndoOutlastsARestart) {
  SavedRoom room;
  Device& device = room.network.join();
  device.client.command(Shape{Figure::box, false, {material::wall}, {0, 0}, {9, 9}});
  device.client.command(Shape{Figure::box, false, {Material::empty}, {0, 0}, {9, 4}});
  ASSERT_TRUE(room.network.converges());
  room.network.room().flush(true);
  room.network.restart(room.reopened());
  ASSERT_TRUE(room.network.converges());
  for (const int walls : {100, 0}) {
    device.client.command(Undo{});
    ASSERT_TRUE(room.network.converges());
    EXPECT_EQ(room.network.world().count(material::wall), walls);
  }
}

TEST(Saving, AHandOverLosesNoStrokeAndAppliesNoneTwice) {
  SavedRoom room;
  Device& device = room.network.join({.link = {ms(200)}});
  int drawn = 0;
  device.before_frame = [&] {
    if (drawn < 120 && device.client.command(
                           Shape{Figure::box, false, {material::sand}, {drawn, 0}, {drawn, 0}})) {
      ++drawn;
    }
  };
  room.network.run(ms(600));
  room.network.room().shut_for_restart("stopping");
  ASSERT_TRUE(room.network.runs_until(seconds(5), [&] { return !device.connection; }));
  room.network.restart(room.reopened());
  ASSERT_TRUE(room.network.runs_until(seconds(10), [&] { return drawn == 120; }));
  ASSERT_TRUE(room.network.converges());
  EXPECT_EQ(room.network.world().count(material::sand), 120);
}

TEST(Saving, ADamagedKeyframeIsSetAsideAndTheJournalBridgesIt) {
  SavedRoom room;
  room.play(10);
  room.network.room().controls().name_checkpoint(host, "last");
  room.play(4);
  const int64_t last = room.saved().checkpoints("r").back().id;
  Bytes keyframe = room.store.read("r", last).value_or(PackedCheckpoint{}).keyframe;
  keyframe.at(keyframe.size() / 2) ^= 1;
  room.store.query("UPDATE keyframes SET keyframe = $1 WHERE id = $2", {keyframe, last});

  const RoomContents again = room.reopened();
  EXPECT_TRUE(same_cells(again.simulation->world(), room.network.world()));
  EXPECT_EQ(again.recovery_notice, "");
  EXPECT_FALSE(again.persistence.journal_continues);
  EXPECT_EQ(room.store.query("SELECT keyframe FROM damaged").at(0).bytes(0), keyframe);
}

TEST(Saving, ADamagedPageOpensTheRoomAsItWasBeforeAndSaysSo) {
  SavedRoom room;
  Device& device = room.network.join();
  for (const int y : {0, 10, 20}) {
    device.client.command(Shape{Figure::box, false, {material::wall}, {0, y}, {9, y}});
    room.network.run(seconds(1));
  }
  room.saved().query("UPDATE pages SET page = $1 WHERE number = 2", {Bytes{1, 2, 3}});
  const RoomContents again = room.reopened();
  EXPECT_EQ(again.simulation->world().count(material::wall), 10);
  EXPECT_NE(again.recovery_notice, "");
}

TEST(Saving, AKeyframeFromANewerSandlotIsRefusedAndLeftAlone) {
  SavedRoom room;
  room.play(5);
  const Bytes newer = pack(Keyframe{{snapshot_version + 1}});
  room.saved().query("UPDATE keyframes SET keyframe = $1", {newer});
  EXPECT_THROW(room.reopened(), Refusal);
  EXPECT_TRUE(room.store.query("SELECT 1 FROM damaged").empty());
}

TEST(Saving, AJournalUnderOtherRulesAndIdsStillGivesUpItsStrokes) {
  // In that build, wall and wood had each other's ids.
  const Simulation blank(blank_world({64, 32}));
  CheckpointHeader header = header_of(blank, 0, 0);
  header.rules = 1;
  std::swap(header.materials[id_of(material::wall)], header.materials[id_of(material::wood)]);
  World clip(latest_rules(), {3, 1});
  for (int x = 0; x < 3; ++x) clip.put(Point{x, 0}, {material::wall});
  const JournalPage page{{{0,
                           {{{}, {}, Stroke{{material::wood}, {0, 0}, {9, 0}}},
                            {{}, {}, pastes_of(clip, {0, 5}, {64, 32}).at(0)}},
                           5}},
                         0};

  for (const OtherRules policy : {OtherRules::play_anyway, OtherRules::keyframes_only}) {
    Playback playback(policy);
    for (const Record& record :
         std::array<Record, 3>{header, Keyframe{encode_snapshot(blank.world())}, page}) {
      ASSERT_EQ(playback.take(record), "");
    }
    playback.step_to_end();
    EXPECT_FALSE(playback.same_rules());
    EXPECT_EQ(playback.simulation()->world().count(material::wall),
              policy == OtherRules::play_anyway ? 10 : 0);
    EXPECT_EQ(playback.simulation()->world().count(material::wood),
              policy == OtherRules::play_anyway ? 3 : 0);
  }
}

TEST(Saving, ARestoreBringsBackWhoMadeWhatAndIsItselfRecorded) {
  SavedRoom room;
  room.play(20);
  const World before = room.network.world();
  const int64_t id = room.network.room().controls().name_checkpoint(host, "good");
  room.play(20);
  const World after = room.network.world();
  room.network.room().controls().restore(host, Moments(room.saved()).at("r", id, 0), {id, 0});
  EXPECT_TRUE(same_cells(room.network.world(), before));
  EXPECT_TRUE(same_tags(room.network.world(), before));

  const std::vector<Checkpoint> all = room.saved().checkpoints("r");
  ASSERT_EQ(all[all.size() - 2].occasion, Occasion::before_restore);
  const int64_t undone = all[all.size() - 2].id;
  room.network.room().controls().restore(host, Moments(room.store).at("r", undone, 0), {undone, 0});
  EXPECT_TRUE(same_cells(room.network.world(), after));
  room.play(5);
  EXPECT_TRUE(same_cells(room.reopened().simulation->world(), room.network.world()));
}

}  // namespace
}  // namespace sandlot
