// A room that crashes loses nothing that its players still have, and takes nothing twice.
#include <gtest/gtest.h>

#include "server/formats/replay_file.hpp"
#include "server/store/history.hpp"
#include "server/store/receipt_rows.hpp"
#include "server/store/room_archive.hpp"
#include "tests/netsim/network.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

// A room on a real store, whose disk can be made to stand still.
class CrashingRoom {
 public:
  explicit CrashingRoom(uint32_t seed, bool offer_steps = true)
      : network(seed, {.size = {128, 64}, .offer_steps = offer_steps}) {
    open({std::make_unique<TaggedSimulation>(network.world()), open_to_all()});
    network.room().moderation().publish_settings();
    run(ms(1));
  }

  // The disk keeps up, so that a seed always gives the same story.
  void run(Micros time) {
    network.runs_until(time, [&] { return !disk_stands_ && !saver_.wait(nullptr, seconds(60)); });
  }
  // Nothing that the room hands over during `play` is written, and then it is killed.
  void crash_after(const std::function<void()>& play) {
    store.transaction([&] {
      disk_stands_ = true;
      play();
      saver_.cancel(*lease_);
      disk_stands_ = false;
    });
    open(recover(store, "r", store.room("r").value_or(StoredRoom{})));
  }
  // Another node takes the lease, and this one learns of it only when it next saves.
  void fail_over_after(const std::function<void()>& play) {
    store.transaction([&] {
      disk_stands_ = true;
      play();
      lease_->lost = true;
      disk_stands_ = false;
    });
    run(ms(300));
    open(recover(store, "r", store.room("r").value_or(StoredRoom{})));
  }
  void settle() {
    const auto all_saved = [&] {
      saver_.wait(nullptr, seconds(60));
      return std::all_of(network.devices().begin(), network.devices().end(), [](const Device& d) {
        return d.client.connected() && !d.client.is_delivering() &&
               d.client.outbox().unsaved() == 0;
      });
    };
    EXPECT_TRUE(network.runs_until(seconds(60), all_saved));
    EXPECT_TRUE(network.converges());
  }

  // The left ends of the Shapes in the journal, in order.
  std::vector<Point> shapes_journalled() {
    std::vector<Point> found;
    for (const Checkpoint& checkpoint : store.checkpoints("r")) {
      const PackedCheckpoint packed = store.read("r", checkpoint.id).value_or(PackedCheckpoint{});
      for (const Bytes& bytes : packed.pages) {
        const auto page = std::get<JournalPage>(unpack_record(bytes).value_or(Record{}));
        for (const JournalEntry& entry : page.entries) {
          for (const AuthoredCommand& authored : entry.commands) {
            if (const auto* shape = std::get_if<Shape>(&authored.command))
              found.push_back(shape->from);
          }
        }
      }
    }
    return found;
  }
  std::vector<std::string> chat() {
    std::vector<std::string> lines;
    for (const ChatLine& line : network.room().settings().chat.lines) lines.push_back(line.text);
    return lines;
  }

  Store store{open_sqlite(":memory:", Access::write), Access::write};

 private:
  void open(RoomContents contents) {
    lease_ = std::make_shared<Lease>();
    lease_->room = "r";
    const auto archive = std::make_shared<RoomArchive>(saver_, lease_, budget_);
    archive->note_stored(contents.settings);
    contents.persistence.archive = archive;
    network.restart(std::move(contents));
  }

  DiskBudget budget_{megabytes(32)};
  Saver saver_{store, std::make_shared<Metrics>()};
  std::shared_ptr<Lease> lease_;
  bool disk_stands_ = false;

 public:
  Network network;
};

Shape wall_dot(Point at) { return {Figure::box, false, {material::wall, 0}, at, at}; }

TEST(Crash, EveryInputAndLineOfChatIsTakenExactlyOnceAndInOrder) {
  constexpr int players = 2;
  for (uint32_t seed = 0; seed < seeds(8); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    CrashingRoom room(seed, seed % 2 == 0);
    Random& random = room.network.random();
    for (int who = 0; who < players; ++who)
      room.network.join({.link = {ms(random.between(0, 200)), ms(20)}});

    std::array<std::vector<Point>, players> drawn;
    std::array<std::vector<std::string>, players> said;
    const auto play = [&] {
      for (int turns = random.between(0, 10); turns > 0; --turns) {
        const int who = random.below(players);
        Device& device = room.network.devices()[who];
        const Point at{static_cast<int>(drawn[who].size()), who};
        if (device.client.command(wall_dot(at))) drawn[who].push_back(at);
        if (random.one_in(4) && said[who].size() < 15) {
          said[who].push_back(std::to_string(who) + " says " + std::to_string(at.x));
          device.client.post({100 * who + std::ssize(said[who]), said[who].back()});
        }
        if (random.one_in(20)) room.network.cut(device, ms(random.below(600)), random.one_in(2));
        room.run(ms(random.between(1, 200)));
      }
    };
    for (int crash = 0; crash < 6; ++crash) {
      play();
      const std::function<void()> unwritten = random.one_in(2) ? std::function(play) : [] {};
      random.one_in(3) ? room.fail_over_after(unwritten) : room.crash_after(unwritten);
    }
    room.settle();

    for (int who = 0; who < players; ++who) {
      std::vector<Point> shapes = room.shapes_journalled();
      std::erase_if(shapes, [&](Point at) { return at.y != who; });
      EXPECT_EQ(shapes, drawn[who]);
      std::vector<std::string> lines = room.chat();
      std::erase_if(lines, [&](const std::string& line) { return line[0] != '0' + who; });
      EXPECT_EQ(lines, said[who]);
      EXPECT_TRUE(news_of<Notice>(room.network.devices()[who]).empty());
    }
  }
}

TEST(Crash, ALineThatIsBeingDrawnHasNoHole) {
  for (uint32_t seed = 0; seed < seeds(5); ++seed) {
    CrashingRoom room(seed);
    Device& device = room.network.join({.link = {ms(40)}});
    const int crash_at = room.network.random().between(10, 90);
    for (int x = 0; x < 100; ++x) {
      ASSERT_TRUE(device.client.stroke_to({x, 20}, {material::wall, 0}));
      room.run(ms(16));
      if (x == crash_at) room.crash_after([] {});
    }
    device.client.lift();
    room.settle();
    EXPECT_EQ(room.network.world().count(material::wall), 100) << "seed " << seed;
  }
}

// The crash comes before the Undo is saved, after that but before the player knows, and later.
TEST(Crash, AnUndoTakesBackOneStepWheneverItComes) {
  for (Micros after = 0; after < ms(800); after += ms(70)) {
    CrashingRoom room(1);
    Device& device = room.network.join({.link = {ms(100)}});
    for (int x = 0; x < 3; ++x) device.client.command(wall_dot({10 * x, 5}));
    room.run(ms(150));
    device.client.command(Undo{});
    room.run(after);
    room.crash_after([] {});
    room.settle();
    EXPECT_EQ(room.network.world().count(material::wall), 2) << after << " microseconds";
  }
}

TEST(Crash, ALostClearIsMadeAgainUnlessItsPlayerHasBeenAwayForLong) {
  for (const bool long_away : {false, true}) {
    CrashingRoom room(1);
    Device& device = room.network.join();
    device.client.command(wall_dot({5, 5}));
    room.settle();
    room.crash_after([&] {
      device.client.command(Clear{});
      room.run(ms(200));
      EXPECT_TRUE(room.network.world().is_empty());
    });
    if (long_away) {
      device.asleep_until = room.network.now() + max_lost_input_age_us;
      room.network.run(max_lost_input_age_us);
    }
    room.settle();
    EXPECT_EQ(room.network.world().is_empty(), !long_away);
    EXPECT_EQ(news_of<Notice>(device).size(), long_away ? 1 : 0);
  }
}

TEST(Crash, ASavedLineIsNotSaidAgainOnceItHasLeftTheLog) {
  CrashingRoom room(1);
  Device& away = room.network.join();
  Device& talker = room.network.join();
  away.client.post({7, "once"});
  room.run(ms(40));
  room.network.cut(away, seconds(40));
  for (size_t i = 0; i < chat_lines_kept; ++i) {
    talker.client.tell(Say{"more"});
    room.run(ms(600));
  }
  room.crash_after([] {});
  room.settle();
  room.run(seconds(1));
  EXPECT_EQ(room.network.room().settings().chat.last_line, chat_lines_kept + 1);
}

TEST(Crash, APlayerIsToldIfMoreWasUnsavedThanCouldBeKept) {
  CrashingRoom room(1);
  Device& device = room.network.join();
  room.crash_after([&] {
    for (size_t i = 0; i < max_unsaved_inputs + 50; ++i) {
      ASSERT_TRUE(device.client.command(wall_dot({5, 5})));
      room.run(ms(1));
    }
    room.run(ms(500));
    EXPECT_EQ(device.client.outbox().unsaved(), max_unsaved_inputs);
  });
  room.settle();
  EXPECT_EQ(room.shapes_journalled().size(), max_unsaved_inputs);
  EXPECT_NE(news_of<Notice>(device).at(0).text.find("may be lost"), std::string::npos);
}

TEST(Crash, OnlyTheReceiptsOfTheLatestSeatsAreStored) {
  Store store{open_sqlite(":memory:", Access::write), Access::write};
  Receipts receipts({});
  const auto save = [&](const ReceiptChanges& changes) {
    write_receipts(store, "r", changes);
    return SaveTicket{};
  };
  for (size_t seat = 0; seat < max_receipts_kept + 40; ++seat) {
    receipts.note_inputs(std::to_string(seat), 1);
    receipts.note_inputs("busy", static_cast<int64_t>(seat));
    if (seat % 100 == 0) receipts.hand_over(save);
  }
  receipts.hand_over(save);
  const std::vector<Receipt> stored = read_receipts(store, "r");
  EXPECT_EQ(stored.size(), max_receipts_kept);
  EXPECT_EQ(Receipts(stored).inputs_of("busy"), max_receipts_kept + 39);
  EXPECT_EQ(Receipts(stored).inputs_of("40"), 0);
  EXPECT_EQ(Receipts(stored).inputs_of("41"), 1);
}

TEST(Crash, AStrokeThatWasHalfSavedAndThenUndoneLeavesNothing) {
  CrashingRoom room(1);
  Client& client = room.network.join().client;
  client.stroke_to({10, 20}, {material::glass, 0});
  client.lift();
  client.stroke_to({10, 10}, {material::wall, 0});
  room.run(ms(600));
  room.crash_after([&] {
    client.stroke_to({30, 10}, {material::wall, 0});
    client.lift();
    client.command(Undo{});
    room.run(ms(200));
  });
  room.settle();
  EXPECT_EQ(room.network.world().count(material::wall), 0);
  EXPECT_EQ(room.network.world().count(material::glass), 1);
}

}  // namespace
}  // namespace sandlot
