// An allowance for each address. Thread-safe.
#pragma once

#include <map>
#include <mutex>

#include "server/allowance.hpp"
#include "server/steady_clock.hpp"

namespace sandlot {

class Throttle {
 public:
  explicit Throttle(Rate rate) : rate_(rate) {}

  bool take(const std::string& address, double amount = 1) {
    const std::lock_guard lock(mutex_);
    const Micros now = steady_now();
    if (allowances_.size() >= tidy_at_) {
      // One that is full is no different from a new one.
      for (auto next = allowances_.begin(); next != allowances_.end();) {
        next = next->second.is_full(now) ? allowances_.erase(next) : std::next(next);
      }
      tidy_at_ = 2 * allowances_.size() + 64;
    }
    return allowances_.try_emplace(address, rate_).first->second.take(now, amount);
  }

 private:
  Rate rate_;
  std::mutex mutex_;
  std::map<std::string, Allowance> allowances_;
  size_t tidy_at_ = 0;
};

}  // namespace sandlot
