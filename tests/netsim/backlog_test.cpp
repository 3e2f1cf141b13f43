// What a room does when its archive is behind, and what a crash leaves of keyframes that were late.
#include <gtest/gtest.h>

#include "server/store/history.hpp"
#include "server/store/room_archive.hpp"
#include "tests/netsim/network.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

// Saves nothing, and says what the test sets.
struct ScriptedArchive final : Archive {
  void save(const Settings&, Size) override {}
  SaveTicket save(const Checkpoint&, CheckpointHeader, const TaggedSimulation&,
                  Continuity continuity, const ReceiptChanges&) override {
    checkpoints.push_back(continuity);
    return 0;
  }
  SaveTicket save(JournalEnd, JournalPage, const ReceiptChanges&) override { return 0; }
  SaveTicket save(const ReceiptChanges&) override { return 0; }
  void save_time(const std::string& /*work*/, const FinishedRun& /*run*/) override {}
  SaveTicket written() const override { return 0; }
  Backlog backlog() const override { return waiting; }
  bool lagging() const override { return late; }
  std::string trouble() const override { return ""; }
  bool held() const override { return true; }

  std::vector<Continuity> checkpoints;
  Backlog waiting = Backlog::light;
  bool late = false;
};

void drop_a_grain(Network& network, Device& device) {
  device.client.command(Shape{Figure::box, false, {material::sand}, {5, 0}, {5, 0}});
  network.run(seconds(1));
}

TEST(Backlog, ARoomWhoseJournalIsLateSlowsDown) {
  const auto archive = std::make_shared<ScriptedArchive>();
  Network network(1, {.size = {64, 1024}, .archive = archive});
  Device& device = network.join();
  archive->late = true;
  drop_a_grain(network, device);
  EXPECT_TRUE(network.runs_until(seconds(5), [&] { return network.room().tick_us() > ms(40); }));
  archive->late = false;
  EXPECT_TRUE(
      network.runs_until(seconds(20), [&] { return network.room().tick_us() == normal_tick_us; }));
}

TEST(Backlog, ACheckpointIsCutByItsCostToReplay) {
  const auto archive = std::make_shared<ScriptedArchive>();
  Network network(1, {.size = {64, 64}, .archive = archive});
  Device& device = network.join();
  drop_a_grain(network, device);
  EXPECT_EQ(archive->checkpoints, std::vector{Continuity::broken});
  network.room().recorder().note_cost(checkpoint_interval_cost_us);
  drop_a_grain(network, device);
  EXPECT_EQ(archive->checkpoints, (std::vector{Continuity::broken, Continuity::unbroken}));
}

TEST(Backlog, AFullQueueLeavesAGapThatIsToldAndThenMended) {
  const auto archive = std::make_shared<ScriptedArchive>();
  Network network(1, {.size = {64, 64}, .archive = archive});
  Device& device = network.join();
  drop_a_grain(network, device);
  archive->waiting = Archive::Backlog::heavy;
  EXPECT_THROW(network.room().recorder().reserve_checkpoint(0), Refusal);
  archive->waiting = Archive::Backlog::full;
  drop_a_grain(network, device);
  EXPECT_NE(network.room().recorder().trouble(), "");
  archive->waiting = Archive::Backlog::light;
  network.run(seconds(1));
  EXPECT_EQ(network.room().recorder().trouble(), "");
  EXPECT_EQ(archive->checkpoints, std::vector(2, Continuity::broken));
}

TEST(Backlog, ARoomOpensWholeThoughItsLastKeyframesWereNeverWritten) {
  Store store(open_sqlite(":memory:", Access::write), Access::write);
  Saver saver(store, std::make_shared<Metrics>());
  DiskBudget budget{megabytes(32)};
  const auto lease = std::make_shared<Lease>();
  lease->room = "r";
  Network network(
      1, {.size = {64, 64}, .archive = std::make_shared<RoomArchive>(saver, lease, budget)});
  Device& device = network.join();
  for (int i = 0; i < 3; ++i) {
    drop_a_grain(network, device);
    device.client.command(Clear{});
    drop_a_grain(network, device);
  }
  network.room().save();
  ASSERT_TRUE(saver.wait(nullptr, seconds(60)));
  ASSERT_GT(store.checkpoints("r").size(), 3U);
  store.query("DELETE FROM keyframes WHERE id > 1");
  store.query("UPDATE checkpoints SET keyframe_bytes = 0 WHERE id > 1");

  const RoomContents again = recover(store, "r", store.room("r").value_or(StoredRoom{}));
  EXPECT_TRUE(same_cells(again.simulation->world(), network.world()));
  EXPECT_EQ(again.recovery_notice, "");
  EXPECT_TRUE(again.persistence.journal_continues);
}

}  // namespace
}  // namespace sandlot
