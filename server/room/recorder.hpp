// Writes a room's journal and checkpoints. Until something is done in a room, it writes nothing.
// From then on it leaves nothing out: whatever is applied or stepped is in the journal.
#pragma once

#include <functional>
#include <memory>

#include <mutex>
#include "server/limits.hpp"
#include "server/room/receipts.hpp"
#include "server/room/room_contents.hpp"

namespace sandlot {

class Recorder {
 public:
  Recorder(const TaggedSimulation& simulation, const Settings& settings,
           std::function<Checksum()> checksum, Persistence persistence, Micros now);

  // Journals a command. Call it before applying the command.
  void note(const AuthoredCommand& authored, Micros now);
  // Journals a tick. Call it before running the tick.
  void note_tick();
  // Adds to the processor time that playing the journal back would take.
  void note_cost(Micros cost_us) { replay_cost_us_ += cost_us; }
  // Call `work` through this, if it applies or steps what has just been noted. Its cost is noted.
  void play(const std::function<void()>& work);
  // Call `work` through this, if it may take long and changes nothing that is saved.
  void wait_for(const std::function<void()>& work);
  // Hands over the open page, if that is overdue and the room's thread is held up in one of the two
  // calls above. It is the only member that another thread may call.
  void save_if_held_up();
  // Has the settings saved with the next page. It is no reason to store a room that is not stored.
  void note_settings() { settings_unsaved_ = true; }
  // Hands over the settings now, and stores the room if it is not stored yet.
  void store_with_settings(Micros now);
  // Offers it to the best times of the work that the room began as, if any.
  void note_run(const FinishedRun& run) {
    const std::string& work = settings_.lineage.remix_of;
    if (archive_ && !work.empty() && archive_->backlog() != Archive::Backlog::full)
      archive_->save_time(work, run);
  }
  // Call it before the first stroke of a visit, which is a moment that an owner may want back.
  void note_newcomer(const std::string& name, Micros now);

  // Counts a checkpoint that someone asks for against the room's rate. Throws a Refusal if that is
  // used up, or the room has too much waiting to be saved.
  void reserve_checkpoint(Micros now);
  // Makes a checkpoint and returns its id, or 0 if it could not be saved. Call it before and after
  // changing cells in a way that no command describes.
  int64_t checkpoint(Checkpoint checkpoint, Micros now);

  // Hands over the open page now.
  void end_page();
  // Hands over what is due. Returns when to call again.
  std::optional<Micros> update(Micros now);
  // Hands over everything, and returns whether it could. With a checkpoint, the room can be opened
  // without playing its journal.
  bool flush(bool with_checkpoint, Micros now);
  // From now on, nothing is saved.
  void stop() { archive_ = nullptr; }

  // What is noted here is saved with the page that is open, and after the settings. So note an
  // input between note() and play(), where no page can end.
  Receipts& receipts() { return receipts_; }
  // Returns the seats of which more is on disk than at the last call.
  std::set<Fingerprint> take_newly_saved() { return std::exchange(newly_saved_, {}); }

  // Whether the room has had its first checkpoint.
  bool stored() const { return end_.checkpoint > 0; }
  // The id of the checkpoint whose journal is being written, or 0.
  int64_t last_checkpoint() const { return end_.checkpoint; }
  // False once another server may have the room.
  bool held() const { return !archive_ || archive_->held(); }
  // Whether the journal was being written late when the last page was due.
  bool lagging() const { return lagging_; }
  // Why saves are failing or late. Empty if they are not.
  std::string trouble() const;

 private:
  bool recording() const { return archive_ && stored() && !has_gap_; }
  bool has_spare_capacity() const {
    return recording() && archive_->backlog() == Archive::Backlog::light;
  }
  bool checkpoint_is_due() const;
  void hand_over(JournalPage page);
  // Does nothing while the archive is full.
  void save_settings();
  void hand_over_settings();
  void settle_receipts();

  const TaggedSimulation& simulation_;
  const Settings& settings_;
  std::function<Checksum()> checksum_;
  std::shared_ptr<Archive> archive_;

  JournalEnd end_;
  int64_t last_id_taken_;
  Micros replay_cost_us_;  // since the last checkpoint
  bool costly_to_open_;    // the journal that the room was opened from is due a checkpoint
  bool has_gap_;           // in the journal, so more pages are no use until a checkpoint
  bool settings_unsaved_ = false;
  bool lagging_ = false;
  JournalPage page_;
  Receipts receipts_;
  std::set<Fingerprint> newly_saved_;
  size_t cell_bytes_ = 0;       // of pastes and patches since the last checkpoint
  bool checksum_owed_ = false;  // the last page was saved without one
  Checksum saved_checksum_;
  Micros page_due_ = 0;
  Micros checkpoint_at_;
  TokenBucket newcomer_checkpoints_{newcomer_checkpoint_rate};
  TokenBucket requested_checkpoints_{requested_checkpoint_rate};

  std::mutex held_up_mutex_;
  std::optional<Micros> busy_since_;  // on the steady clock, if it has worked since update()
  bool held_up_ = false;  // while it is, the members above belong to whoever has that mutex
};

}  // namespace sandlot
