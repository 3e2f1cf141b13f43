// What one room is waiting to have saved, in two lanes. The journal lane has all that a crash must
// not lose. The keyframe lane has what only makes a room open faster, and never holds the journal
// up.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "server/store/leases.hpp"

namespace sandlot {

struct Write {
  std::function<void(Store&)> run;
  size_t bytes = 0;
  // What to try instead, once, if `run` meets damage. Without this, `run` is tried until it works.
  std::function<void(Store&)> if_damaged{};
};

enum class Lane : uint8_t { journal, keyframes };

// Writes that leave the queue together.
struct SaveJob {
  std::shared_ptr<Lease> lease;
  Lane lane = Lane::journal;
  Micros posted_at = 0;
  int64_t number = 0;                        // counts up over all rooms
  std::optional<std::vector<Write>> writes;  // nothing while they are being encoded
  size_t bytes = 0;
  std::atomic<bool> cancelled = false;
};

using SaveBatch = std::vector<std::shared_ptr<SaveJob>>;

// Why the first job of a lane could not be written.
struct SaveFailure {
  StoreError::Cause cause = StoreError::other;
  Micros since = 0;
  Micros retry_at = 0;
};

// Small jobs of the journal, and all other jobs, take turns in transactions of their own.
enum class SaveTurn : uint8_t { small_jobs, large_jobs };

// Not thread-safe.
class SaveQueue {
 public:
  void push(std::shared_ptr<SaveJob> job);
  // Gives a job that is in the queue its writes.
  void fill(SaveJob& job, std::vector<Write> writes);
  // Adds to `batch` this room's share of a turn, and returns its bytes. The jobs stay in the queue.
  size_t take_turn(SaveTurn turn, Micros now, SaveBatch& batch);
  // `job` must be the first of its lane.
  void note_written(const SaveJob& job);
  void note_failure(Lane lane, StoreError::Cause cause, Micros now);
  void cancel_all();

  bool empty() const { return journal().jobs.empty() && keyframes().jobs.empty(); }
  bool has_journal() const { return !journal().jobs.empty(); }
  bool has_keyframes() const { return !keyframes().jobs.empty(); }
  // The number of the oldest job of the journal. There must be one.
  int64_t first_in_journal() const { return journal().jobs.front()->number; }
  // Whether a job of this number or an earlier one is still here.
  bool holds_up_to(int64_t number) const;
  size_t bytes() const { return bytes_; }
  // How long the oldest job of the journal has waited.
  Micros journal_lag_us(Micros now) const;
  // That of the journal, if both lanes are failing.
  const std::optional<SaveFailure>& failure() const;
  // When the room last had this kind of turn, or else when it began to wait.
  Micros waiting_since(SaveTurn turn) const { return served_at_[static_cast<size_t>(turn)]; }

 private:
  struct Line {
    std::deque<std::shared_ptr<SaveJob>> jobs;
    std::optional<SaveFailure> failure;

    bool may_write(Micros now) const { return !failure || now >= failure->retry_at; }
  };

  Line& line(Lane lane) { return lines_[static_cast<size_t>(lane)]; }
  const Line& journal() const { return lines_[0]; }
  const Line& keyframes() const { return lines_[1]; }
  std::shared_ptr<SaveJob> next_large_job(Micros now) const;

  std::array<Line, 2> lines_;
  std::array<Micros, 2> served_at_{};
  size_t bytes_ = 0;
};

}  // namespace sandlot
