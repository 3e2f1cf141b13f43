#include "server/memory_budget.hpp"

#include <algorithm>

#include "server/refusal.hpp"

namespace sandlot {

void MemoryBudget::Reservation::shrink_to(int64_t bytes) {
  const std::lock_guard lock(budget_.mutex_);
  if (bytes >= bytes_) return;
  pool_.reserved -= std::exchange(bytes_, bytes) - bytes;
  budget_.grant_what_fits();
}

void MemoryBudget::set_limit(int64_t bytes, std::function<int64_t()> measure) {
  const std::lock_guard lock(mutex_);
  limit_ = bytes;
  measure_ = std::move(measure);
  spare();
}

Reservation MemoryBudget::reserve(MemoryUse use, int64_t bytes, const std::stop_token& abandoned) {
  if (bytes == 0) return nullptr;
  Pool& pool = pool_for(use);
  Waiter waiter{bytes};
  std::unique_lock lock(mutex_);
  pool.waiters.push_back(&waiter);
  grant_what_fits();
  if (!granted_.wait(lock, abandoned, [&] { return waiter.granted; })) {
    pool.waiters.remove(&waiter);
    grant_what_fits();
    require_wanted(abandoned);
  }
  return std::make_shared<Reservation>(*this, pool, bytes);
}

Reservation MemoryBudget::try_reserve(MemoryUse use, int64_t bytes) {
  Pool& pool = pool_for(use);
  const std::lock_guard lock(mutex_);
  if (!pool.waiters.empty() || pool.reserved + bytes > most_for(use)) return nullptr;
  pool.reserved += bytes;
  return std::make_shared<Reservation>(*this, pool, bytes);
}

size_t MemoryBudget::waiting() const {
  const std::lock_guard lock(mutex_);
  size_t count = 0;
  for (const Pool& pool : pools_) count += pool.waiters.size();
  return count;
}

// Half a share is left for the rooms that are on their way in. They hold the play's share while
// they load, and keep at most half of what they reserved.
bool MemoryBudget::has_space_for_room() {
  const std::lock_guard lock(mutex_);
  return spare() >= share() / 2;
}

bool MemoryBudget::is_overdrawn() {
  const std::lock_guard lock(mutex_);
  return spare() < 0;
}

void MemoryBudget::count_room(int64_t bytes) {
  const std::lock_guard lock(mutex_);
  standing_ += bytes;
  grant_what_fits();
}

int64_t MemoryBudget::share() const {
  return std::min(limit_ / job_shares_in_memory, max_job_share_bytes);
}

// A running job holds anything from none of its reservation to all of it, so what the rest of the
// process holds lies between held - reserved and held. With no job running it is exact.
int64_t MemoryBudget::spare() {
  const int64_t held = measure_();
  int64_t reserved = 0;
  for (const Pool& pool : pools_) reserved += pool.reserved;
  standing_ = std::clamp(standing_, held - reserved, held);
  return limit_ - 2 * share() - most_for(MemoryUse::saving) - standing_;
}

int64_t MemoryBudget::most_for(MemoryUse use) {
  switch (use) {
    case MemoryUse::play:
      return std::max(share(), spare());
    case MemoryUse::saving:
      return limit_ / (2 * job_shares_in_memory);
    case MemoryUse::exports:
      break;
  }
  return share();
}

void MemoryBudget::grant_what_fits() {
  for (const MemoryUse use : {MemoryUse::saving, MemoryUse::play, MemoryUse::exports}) {
    for (Pool& pool = pool_for(use); !pool.waiters.empty(); pool.waiters.pop_front()) {
      Waiter& next = *pool.waiters.front();
      if (pool.reserved > 0 && pool.reserved + next.bytes > most_for(use)) break;
      pool.reserved += next.bytes;
      next.granted = true;
      granted_.notify_all();
    }
  }
}

MemoryBudget& process_memory() {
  static MemoryBudget budget;
  return budget;
}

}  // namespace sandlot
