#include "server/store/save_queue.hpp"

#include <algorithm>

#include "server/limits.hpp"

namespace sandlot {
namespace {

// What a job itself takes, so that many small ones count too.
constexpr size_t job_overhead_bytes = 256;

}  // namespace

void SaveQueue::push(std::shared_ptr<SaveJob> job) {
  if (empty()) served_at_.fill(job->posted_at);
  job->bytes = job_overhead_bytes;
  bytes_ += job->bytes;
  line(job->lane).jobs.push_back(std::move(job));
}

void SaveQueue::fill(SaveJob& job, std::vector<Write> writes) {
  for (const Write& write : writes) {
    job.bytes += write.bytes;
    bytes_ += write.bytes;
  }
  job.writes = std::move(writes);
}

size_t SaveQueue::take_turn(SaveTurn turn, Micros now, SaveBatch& batch) {
  size_t bytes = 0;
  const auto take = [&](const std::shared_ptr<SaveJob>& job) {
    batch.push_back(job);
    bytes += job->bytes;
    served_at_[static_cast<size_t>(turn)] = now;
  };
  if (turn == SaveTurn::large_jobs) {
    if (const std::shared_ptr<SaveJob> job = next_large_job(now)) take(job);
  } else if (journal().may_write(now)) {
    for (const std::shared_ptr<SaveJob>& job : journal().jobs) {
      if (bytes + job->bytes > save_turn_bytes) break;
      take(job);
    }
  }
  return bytes;
}

std::shared_ptr<SaveJob> SaveQueue::next_large_job(Micros now) const {
  const auto& pages = journal().jobs;
  if (!pages.empty() && pages.front()->bytes > save_turn_bytes && journal().may_write(now)) {
    return pages.front();
  }
  if (!has_keyframes() || !keyframes().may_write(now)) return nullptr;
  // A keyframe may be overtaken by the journal, but never overtakes it.
  const std::shared_ptr<SaveJob>& keyframe = keyframes().jobs.front();
  const bool is_next = pages.empty() || pages.front()->number > keyframe->number;
  return is_next && keyframe->writes ? keyframe : nullptr;
}

void SaveQueue::note_written(const SaveJob& job) {
  Line& written = line(job.lane);
  bytes_ -= job.bytes;
  written.failure.reset();
  written.jobs.pop_front();
}

void SaveQueue::note_failure(Lane lane, StoreError::Cause cause, Micros now) {
  std::optional<SaveFailure>& failure = line(lane).failure;
  failure = SaveFailure{cause, failure ? failure->since : now, now + save_retry_us};
}

void SaveQueue::cancel_all() {
  for (Line& each : lines_) {
    for (const std::shared_ptr<SaveJob>& job : each.jobs) job->cancelled = true;
    each = {};
  }
  bytes_ = 0;
}

bool SaveQueue::holds_up_to(int64_t number) const {
  return std::any_of(lines_.begin(), lines_.end(), [&](const Line& each) {
    return !each.jobs.empty() && each.jobs.front()->number <= number;
  });
}

Micros SaveQueue::journal_lag_us(Micros now) const {
  return journal().jobs.empty() ? 0 : now - journal().jobs.front()->posted_at;
}

const std::optional<SaveFailure>& SaveQueue::failure() const {
  return journal().failure ? journal().failure : keyframes().failure;
}

}  // namespace sandlot
