#include "server/store/batch_writer.hpp"

namespace sandlot {
namespace {

std::optional<StoreError> try_to_commit(Store& store, const std::function<void()>& queries) {
  try {
    store.transaction(queries);
    return std::nullopt;
  } catch (const StoreError& error) {
    return error;
  } catch (const std::exception& error) {
    return StoreError(error.what(), StoreError::damage);  // it came from what one job holds
  }
}

bool is_still_wanted(const SaveJob& job) { return !job.cancelled && !job.lease->lost; }

std::span<const Write> writes_of(const SaveJob& job) {
  return job.writes ? std::span(*job.writes) : std::span<const Write>();
}

std::optional<StoreError> write_together(Store& store, const SaveBatch& batch) {
  return try_to_commit(store, [&] {
    const Lease* checked = nullptr;
    for (const std::shared_ptr<SaveJob>& job : batch) {
      if (std::exchange(checked, job->lease.get()) != job->lease.get()) job->lease->check(store);
      if (!is_still_wanted(*job)) continue;
      for (const Write& write : writes_of(*job)) write.run(store);
    }
  });
}

// Each write has a whole transaction, since SQLite commits nothing of one that has met damage.
std::optional<StoreError> write_apart(Store& store, const SaveJob& job) {
  const auto commit = [&](const std::function<void(Store&)>& run) {
    return try_to_commit(store, [&] {
      job.lease->check(store);
      if (is_still_wanted(job)) run(store);
    });
  };
  for (const Write& write : writes_of(job)) {
    std::optional<StoreError> error = commit(write.run);
    if (error && error->cause == StoreError::damage && write.if_damaged) {
      error = commit(write.if_damaged);
      if (error && error->cause == StoreError::damage) continue;
    }
    if (error) return error;
  }
  return std::nullopt;
}

}  // namespace

BatchOutcome write_batch(Store& store, const SaveBatch& batch) {
  const std::optional<StoreError> error = write_together(store, batch);
  if (!error) return {batch, {}};

  BatchOutcome outcome;
  for (const std::shared_ptr<SaveJob>& job : batch) {
    if (!outcome.failed.empty() && outcome.failed.back().first->lease == job->lease) continue;
    if (const auto own = error->cause == StoreError::damage ? write_apart(store, *job) : error) {
      outcome.failed.emplace_back(job, *own);
    } else {
      outcome.written.push_back(job);
    }
  }
  return outcome;
}

}  // namespace sandlot
