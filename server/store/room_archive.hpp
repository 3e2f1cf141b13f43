// Turns what one room hands over into writes for the saver.
#pragma once

#include "server/store/room_lists.hpp"
#include "server/store/saver.hpp"

namespace sandlot {

// How much history may be kept.
struct DiskBudget {
  int64_t room_bytes = 0;
  std::atomic<bool> spent = false;  // the whole store is at its limit, so no room's history grows
  std::atomic<int64_t> added_bytes = 0;  // of keyframes, since the store was last measured
};

class RoomArchive final : public Archive {
 public:
  RoomArchive(Saver& saver, std::shared_ptr<Lease> lease, DiskBudget& budget)
      : saver_(saver), lease_(std::move(lease)), budget_(budget) {}

  // For a room that was loaded, call this with its settings as they were read, before any save.
  void note_stored(const Settings& settings);

  void save(const Settings& settings, Size size) override;
  SaveTicket save(const Checkpoint& checkpoint, CheckpointHeader header,
                  const TaggedSimulation& simulation, Continuity continuity,
                  const ReceiptChanges& receipts) override;
  SaveTicket save(JournalEnd end, JournalPage page, const ReceiptChanges& receipts) override;
  SaveTicket save(const ReceiptChanges& receipts) override { return post({}, receipts); }
  void save_time(const std::string& work, const FinishedRun& run) override;
  SaveTicket written() const override { return saver_.journal_written(*lease_); }
  Backlog backlog() const override { return saver_.backlog(*lease_); }
  bool lagging() const override { return saver_.lagging(*lease_); }
  std::string trouble() const override { return saver_.trouble(*lease_); }
  bool held() const override { return lease_->held(); }

 private:
  SaveTicket post(std::vector<Write> writes, const ReceiptChanges& receipts);

  Saver& saver_;
  std::shared_ptr<Lease> lease_;
  DiskBudget& budget_;
  // What the store will hold once the writes posted so far are done.
  ListRows stored_people_;
  ListRows stored_chat_;
};

}  // namespace sandlot
