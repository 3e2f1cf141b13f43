// Limits the rate of something, with a token bucket for each address. Thread-safe.
#pragma once

#include <map>
#include <mutex>

#include "server/steady_clock.hpp"
#include "server/token_bucket.hpp"

namespace sandlot {

class Throttle {
 public:
  explicit Throttle(Rate rate) : rate_(rate) {}

  bool take(const std::string& address, double amount = 1, Micros now = steady_now()) {
    const std::lock_guard lock(mutex_);
    if (buckets_.size() >= tidy_at_) {
      // A bucket that is full is no different from a new one.
      for (auto next = buckets_.begin(); next != buckets_.end();) {
        next = next->second.is_full(now) ? buckets_.erase(next) : std::next(next);
      }
      tidy_at_ = 2 * buckets_.size() + 64;
    }
    return buckets_.try_emplace(address, rate_).first->second.take(now, amount);
  }

 private:
  Rate rate_;
  std::mutex mutex_;
  std::map<std::string, TokenBucket> buckets_;
  size_t tidy_at_ = 0;
};

}  // namespace sandlot
