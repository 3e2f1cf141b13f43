// The clocks that the state machines are handed when they run for real.
#pragma once

#include <chrono>
#include <ctime>

#include "common/protocol/messages.hpp"

namespace sandlot {

inline Micros steady_now() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(now).count();
}

// Seconds since 1970.
inline int64_t unix_now() { return std::time(nullptr); }

// Processor time used by this thread.
inline Micros thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * micros_per_second + time.tv_nsec / 1000;
}

}  // namespace sandlot
