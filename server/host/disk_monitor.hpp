// Compares the size of the database with --max-disk-mb. Every member is thread-safe.
#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include "server/limits.hpp"
#include "server/store/room_archive.hpp"

namespace sandlot {

class DiskMonitor {
 public:
  DiskMonitor(Store& store, const Limits& limits)
      : store_(store), limit_mb_(limits.disk_mb), budget_{megabytes(limits.history_mb)} {}

  // Asks the database for its size, and logs a warning that is new. Throws a StoreError.
  void measure();

  // Whether the database is at its limit. It is measured again first if what has been written since
  // could have changed the answer. Throws a StoreError.
  bool is_spent();

  DiskBudget& budget() { return budget_; }
  int64_t bytes_used() const { return bytes_used_; }
  // For the host to read. Empty unless the database is near its limit or past it.
  std::string warning() const;

 private:
  Store& store_;
  int64_t limit_mb_;
  DiskBudget budget_;
  std::atomic<int64_t> bytes_used_ = 0;
  std::atomic<Micros> measured_at_ = 0;

  std::mutex measuring_;  // so that an older measure never overwrites a newer one
  mutable std::mutex mutex_;
  std::string warning_;
};

}  // namespace sandlot
