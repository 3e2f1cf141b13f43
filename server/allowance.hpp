// A token bucket: so much a second, of which a burst can be saved up.
#pragma once

#include <algorithm>

#include "common/protocol/messages.hpp"

namespace sandlot {

struct Rate {
  double per_second = 0;
  double burst = 0;
};

class Allowance {
 public:
  explicit Allowance(Rate rate) : rate_(rate), left_(rate.burst) {}

  // Whether there is `amount` to take. If there is not, nothing is taken.
  bool take(Micros now, double amount = 1) {
    const double seconds = static_cast<double>(now - std::exchange(topped_up_at_, now)) / 1e6;
    left_ = std::min(left_ + seconds * rate_.per_second, rate_.burst);
    if (left_ < amount) return false;
    left_ -= amount;
    return true;
  }

 private:
  Rate rate_;
  double left_;
  Micros topped_up_at_ = 0;
};

}  // namespace sandlot
