// What to do about checksums that fail. One is bad luck, and is repaired. Several in a row mean
// that this device steps wrongly, so it follows cells from then on.
#pragma once

#include <utility>

#include "common/base/time.hpp"

namespace sandlot {

// So many failed checksums, each within so long of the last, move a client to the cells feed.
inline constexpr int max_repairs_in_a_row = 3;
inline constexpr Micros repairs_in_a_row_us = 30'000'000;
inline constexpr Micros slow_repair_us = 5'000'000;

class Repairs {
 public:
  // Whether a checksum that fails now should be acted on. A room sends away those who ask too
  // often, so a device that fails even on cells asks seldom.
  bool may_ask(Micros now) const {
    return !awaited_ && (in_a_row_ <= max_repairs_in_a_row || now - asked_at_ >= slow_repair_us);
  }
  void ask(Micros now) {
    in_a_row_ = now - asked_at_ < repairs_in_a_row_us ? in_a_row_ + 1 : 1;
    asked_at_ = now;
    awaited_ = unsent_ = true;
    if (in_a_row_ >= max_repairs_in_a_row) trusts_steps_ = false;
  }
  // Whether there is a request to send, which then counts as sent.
  bool take_request() { return std::exchange(unsent_, false); }
  // The whole world has come, or is about to.
  void done() { awaited_ = unsent_ = false; }
  bool trusts_steps() const { return trusts_steps_; }

 private:
  int in_a_row_ = 0;
  Micros asked_at_ = 0;
  bool awaited_ = false;
  bool unsent_ = false;
  bool trusts_steps_ = true;
};

}  // namespace sandlot
