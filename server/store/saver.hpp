// Writes to the store on a thread of its own. Each room has a queue, and the queues take turns, so
// a room waits for a share of the others' writes and never for all of it. What fails is kept and
// tried again, and holds up only its own room. Every member is thread-safe.
#pragma once

#include <condition_variable>
#include <map>
#include <thread>

#include "server/limits.hpp"
#include "server/metrics.hpp"
#include "server/store/batch_writer.hpp"
#include "server/store/keyframe_encoder.hpp"

namespace sandlot {

// How saving is going, over all rooms.
struct SaverHealth {
  std::string trouble;      // why the store takes no saves. Empty if it does
  size_t rooms_behind = 0;  // that are failing or lagging
  size_t unsaved_bytes = 0;
};

class Saver {
 public:
  enum class OnFailure : uint8_t { give_up, keep_waiting };

  Saver(Store& store, std::shared_ptr<Metrics> metrics);
  Saver(const Saver&) = delete;
  Saver& operator=(const Saver&) = delete;
  // Whatever has not been saved by now is lost.
  ~Saver();

  // Adds to the room's journal lane. Nothing is written under a lease that has passed to another
  // node.
  void post(std::shared_ptr<Lease> lease, Write write);
  // The same for writes that are committed together, unless there is damage. Returns their job's
  // number.
  int64_t post_together(std::shared_ptr<Lease> lease, std::vector<Write> writes);
  // Every job in the room's journal lane with a number up to this is on disk, unless it was
  // cancelled. It is 0 once the lease has passed to another node.
  int64_t journal_written(const Lease& lease) const;
  // Takes a place in the room's keyframe lane, for writes that fill() must bring later.
  std::shared_ptr<SaveJob> reserve(std::shared_ptr<Lease> lease);
  void fill(SaveJob& job, std::vector<Write> writes);
  KeyframeEncoder& encoder() { return encoder_; }
  // Drops all that the room has waiting. None of it is written after a transaction that begins
  // later.
  void cancel(const Lease& lease);

  // Waits for all that has been posted under the lease, or under any lease if it is null. Returns
  // whether that was written in time, and gives up as soon as a write has failed.
  bool wait(const Lease* lease, Micros timeout_us);

  // The same for only the room's journal, which is all that it needs in order to lose nothing.
  bool wait_for_journal(const Lease& lease, Micros timeout_us, OnFailure on_failure);

  Archive::Backlog backlog(const Lease& lease) const;
  // Whether the room's journal is being written, but later than max_journal_lag_us.
  bool lagging(const Lease& lease) const;
  // Why the room's saves are failing or late. Empty if they are not.
  std::string trouble(const Lease& lease) const;
  SaverHealth health() const;

 private:
  std::shared_ptr<SaveJob> enqueue(std::shared_ptr<Lease> lease, Lane lane);
  const SaveQueue& queue_of(const Lease& lease) const;
  size_t queued_bytes() const;
  void run();
  SaveBatch next_batch(SaveTurn turn);
  void settle(const BatchOutcome& outcome);

  Store& store_;
  std::shared_ptr<Metrics> metrics_;

  mutable std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable settled_;
  std::map<const Lease*, SaveQueue> queues_;  // none is empty
  int64_t last_number_ = 0;
  Micros written_at_ = 0;                // when a job last went through
  std::optional<Micros> writing_since_;  // while a batch is with the store
  bool stopping_ = false;
  KeyframeEncoder encoder_;  // after all that its tasks use
  std::thread thread_;
};

}  // namespace sandlot
