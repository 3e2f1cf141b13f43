// Shares the host's uplink equally among all the clients on the cells feed, in every room.
#pragma once

#include <algorithm>
#include <atomic>

#include "server/limits.hpp"

namespace sandlot {

class EgressBudget {
 public:
  explicit EgressBudget(int64_t bytes_per_second) : bytes_per_second_(bytes_per_second) {}

  void add_readers(int change) { readers_ += change; }

  // How long a room should wait after sending each of its readers `bytes`.
  Micros time_for(size_t bytes) const {
    const int64_t share = std::clamp<int64_t>(bytes_per_second_ / std::max(readers_.load(), 1), 1,
                                              max_cells_feed_bytes_per_second);
    return static_cast<int64_t>(bytes) * micros_per_second / share;
  }

 private:
  int64_t bytes_per_second_;
  std::atomic<int> readers_ = 0;
};

}  // namespace sandlot
