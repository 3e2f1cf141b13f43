#include "server/host/disk_monitor.hpp"

#include <spdlog/spdlog.h>

#include "server/steady_clock.hpp"

namespace sandlot {

void DiskMonitor::measure() {
  const std::lock_guard one_at_a_time(measuring_);
  const int64_t limit = megabytes(limit_mb_);
  const int64_t added = budget_.added_bytes;
  bytes_used_ = store_.bytes_used();
  measured_at_ = steady_now();
  budget_.added_bytes -= added;
  budget_.spent = bytes_used_ >= limit;
  const std::string of_limit = " --max-disk-mb (" + std::to_string(limit_mb_) + ")";
  std::string text;
  if (budget_.spent) {
    text = "the database has reached" + of_limit + ", so no new room is made and no history grows";
  } else if (static_cast<double>(bytes_used_) >= disk_warning_share * static_cast<double>(limit)) {
    text = "the database is over 80% of" + of_limit +
           "; raise that, delete rooms or set --expire-days";
  }
  const std::lock_guard lock(mutex_);
  if (std::exchange(warning_, text) != text && !text.empty()) spdlog::warn(text);
}

bool DiskMonitor::is_spent() {
  const int64_t left = megabytes(limit_mb_) - bytes_used_ - budget_.added_bytes;
  const bool stale = steady_now() - measured_at_ > micros_per_second;
  if ((left <= 0 && !budget_.spent) || (left < disk_margin_bytes && stale)) measure();
  return budget_.spent;
}

std::string DiskMonitor::warning() const {
  const std::lock_guard lock(mutex_);
  return warning_;
}

}  // namespace sandlot
