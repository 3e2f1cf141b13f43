#include "server/store/saver.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/steady_clock.hpp"

namespace sandlot {
namespace {

std::string trouble_from(StoreError::Cause cause) {
  switch (cause) {
    case StoreError::full_disk:
      return "the server's disk is full";
    case StoreError::damage:
      return "the server's database is damaged";
    default:
      return "the server cannot write to its database";
  }
}

bool is_lagging(const SaveQueue& queue) {
  return !queue.failure() && queue.journal_lag_us(steady_now()) > max_journal_lag_us;
}

}  // namespace

Saver::Saver(Store& store, std::shared_ptr<Metrics> metrics)
    : store_(store), metrics_(std::move(metrics)), thread_([this] { run(); }) {}

Saver::~Saver() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  posted_.notify_one();
  thread_.join();
}

void Saver::post(std::shared_ptr<Lease> lease, Write write) {
  std::vector<Write> writes;
  writes.push_back(std::move(write));
  post_together(std::move(lease), std::move(writes));
}

int64_t Saver::post_together(std::shared_ptr<Lease> lease, std::vector<Write> writes) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<SaveJob> job = enqueue(std::move(lease), Lane::journal);
  queues_.at(job->lease.get()).fill(*job, std::move(writes));
  posted_.notify_one();
  return job->number;
}

// A job that finds its lease lost leaves the queue unwritten, but only after it has set `lost`.
int64_t Saver::journal_written(const Lease& lease) const {
  const std::lock_guard lock(mutex_);
  const SaveQueue& queue = queue_of(lease);
  if (lease.lost) return 0;
  return queue.has_journal() ? queue.first_in_journal() - 1 : last_number_;
}

std::shared_ptr<SaveJob> Saver::reserve(std::shared_ptr<Lease> lease) {
  const std::lock_guard lock(mutex_);
  return enqueue(std::move(lease), Lane::keyframes);
}

void Saver::fill(SaveJob& job, std::vector<Write> writes) {
  const std::lock_guard lock(mutex_);
  if (job.cancelled) return;
  queues_.at(job.lease.get()).fill(job, std::move(writes));
  posted_.notify_one();
}

std::shared_ptr<SaveJob> Saver::enqueue(std::shared_ptr<Lease> lease, Lane lane) {
  auto job = std::make_shared<SaveJob>();
  job->lease = std::move(lease);
  job->lane = lane;
  job->posted_at = steady_now();
  job->number = ++last_number_;
  queues_[job->lease.get()].push(job);
  return job;
}

void Saver::cancel(const Lease& lease) {
  const std::lock_guard lock(mutex_);
  if (auto removed = queues_.extract(&lease)) removed.mapped().cancel_all();
  settled_.notify_all();
}

bool Saver::wait(const Lease* lease, Micros timeout_us) {
  std::unique_lock lock(mutex_);
  const int64_t number = last_number_;
  bool written = false;
  settled_.wait_for(lock, std::chrono::microseconds(timeout_us), [&] {
    written = true;
    for (const auto& [owner, queue] : queues_) {
      if ((lease != nullptr && owner != lease) || !queue.holds_up_to(number)) continue;
      written = false;
      if (queue.failure()) return true;
    }
    return written;
  });
  return written;
}

bool Saver::wait_for_journal(const Lease& lease, Micros timeout_us, OnFailure on_failure) {
  std::unique_lock lock(mutex_);
  settled_.wait_for(lock, std::chrono::microseconds(timeout_us), [&] {
    const SaveQueue& queue = queue_of(lease);
    return !queue.has_journal() || (queue.failure() && on_failure == OnFailure::give_up);
  });
  return !queue_of(lease).has_journal();
}

const SaveQueue& Saver::queue_of(const Lease& lease) const {
  static const SaveQueue nothing_waiting;
  const auto found = queues_.find(&lease);
  return found == queues_.end() ? nothing_waiting : found->second;
}

size_t Saver::queued_bytes() const {
  size_t bytes = 0;
  for (const auto& [lease, queue] : queues_) bytes += queue.bytes();
  return bytes;
}

// A room is told that its backlog is heavy half-way to each cap, so that it stops making keyframes
// while there is still space for its journal.
Archive::Backlog Saver::backlog(const Lease& lease) const {
  const std::lock_guard lock(mutex_);
  const SaveQueue& queue = queue_of(lease);
  if (queue.bytes() > assured_unsaved_bytes) {
    const size_t all = queued_bytes();
    if (queue.bytes() > max_room_unsaved_bytes || all > max_unsaved_bytes) {
      return Archive::Backlog::full;
    }
    if (queue.bytes() > max_room_unsaved_bytes / 2 || all > max_unsaved_bytes / 2) {
      return Archive::Backlog::heavy;
    }
  }
  return queue.failure() || queue.has_keyframes() ? Archive::Backlog::busy
                                                  : Archive::Backlog::light;
}

bool Saver::lagging(const Lease& lease) const {
  const std::lock_guard lock(mutex_);
  return is_lagging(queue_of(lease));
}

std::string Saver::trouble(const Lease& lease) const {
  const std::lock_guard lock(mutex_);
  const SaveQueue& queue = queue_of(lease);
  if (const auto& failure = queue.failure()) return trouble_from(failure->cause);
  return is_lagging(queue) ? "the server's disk cannot keep up" : "";
}

// A failure is the whole store's if nothing has been written since it began. Damage has to stop a
// second room too, and a full disk is everyone's trouble even while small writes still fit.
SaverHealth Saver::health() const {
  const size_t unencoded_bytes = encoder_.bytes();
  const std::lock_guard lock(mutex_);
  SaverHealth health{"", 0, unencoded_bytes + queued_bytes()};
  if (writing_since_ && steady_now() - *writing_since_ > stalled_save_us) {
    health.trouble = "the server's database does not answer";
  }
  int stopped_by_damage = 0;
  for (const auto& [lease, queue] : queues_) {
    const std::optional<SaveFailure>& failure = queue.failure();
    if (failure || is_lagging(queue)) ++health.rooms_behind;
    if (!failure) continue;
    if (failure->cause != StoreError::full_disk && failure->since < written_at_) continue;
    if (failure->cause != StoreError::damage || ++stopped_by_damage > 1) {
      health.trouble = trouble_from(failure->cause);
    }
  }
  return health;
}

void Saver::run() {
  std::unique_lock lock(mutex_);
  const auto write_turn = [&](SaveTurn turn) {
    const SaveBatch batch = next_batch(turn);
    if (batch.empty()) return false;
    const Micros began = writing_since_.emplace(steady_now());
    lock.unlock();
    const BatchOutcome outcome = write_batch(store_, batch);
    metrics_->saved(outcome.failed.empty(), steady_now() - began);
    lock.lock();
    writing_since_.reset();
    settle(outcome);
    return true;
  };
  while (!stopping_) {
    const bool wrote_small = write_turn(SaveTurn::small_jobs);
    if (write_turn(SaveTurn::large_jobs) || wrote_small) continue;
    if (queues_.empty()) {
      posted_.wait(lock);
    } else {
      posted_.wait_for(lock, std::chrono::microseconds(save_retry_us));
    }
  }
}

// The rooms that have waited longest for this kind of turn come first.
SaveBatch Saver::next_batch(SaveTurn turn) {
  std::vector<SaveQueue*> rooms;
  rooms.reserve(queues_.size());
  for (auto& [lease, queue] : queues_) rooms.push_back(&queue);
  std::sort(rooms.begin(), rooms.end(), [&](const SaveQueue* a, const SaveQueue* b) {
    return a->waiting_since(turn) < b->waiting_since(turn);
  });
  const Micros now = steady_now();
  SaveBatch batch;
  size_t bytes = 0;
  for (SaveQueue* room : rooms) {
    bytes += room->take_turn(turn, now, batch);
    if (bytes >= save_batch_bytes) break;
  }
  return batch;
}

void Saver::settle(const BatchOutcome& outcome) {
  const Micros now = steady_now();
  for (const std::shared_ptr<SaveJob>& job : outcome.written) {
    if (job->cancelled) continue;
    written_at_ = now;
    SaveQueue& queue = queues_.at(job->lease.get());
    const bool was_failing = queue.failure().has_value();
    queue.note_written(*job);
    if (was_failing && !queue.failure()) spdlog::info("saving room {} again", job->lease->room);
    if (queue.empty()) queues_.erase(job->lease.get());
  }
  for (const auto& [job, error] : outcome.failed) {
    if (job->cancelled) continue;
    SaveQueue& queue = queues_.at(job->lease.get());
    if (!queue.failure()) {
      spdlog::error("cannot save room {}, and will keep trying: {}: {}", job->lease->room,
                    trouble_from(error.cause), error.what());
    }
    queue.note_failure(job->lane, error.cause, now);
  }
  settled_.notify_all();
}

}  // namespace sandlot
