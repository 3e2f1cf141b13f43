// The kinds of job that requests ask for. Each kind has its own threads, priority and rate, and
// exports have their own memory, so what someone is waiting on to play never queues behind them.
#pragma once

#include <string>

#include "server/limits.hpp"
#include "server/priority.hpp"

namespace sandlot {

enum class Effort : uint8_t {
  none,       // it never waits, so the sockets' threads can answer it
  opening,    // it may wait for a room to be loaded
  light,      // it may wait for a room or the store
  heavy,      // it goes over a whole world, or plays a journal, for someone who is waiting to play
  picture,    // a thumbnail for the page to show
  exporting,  // it makes a file or a published work
  filming,    // it makes a GIF, which takes seconds
};
inline constexpr size_t effort_count = static_cast<size_t>(Effort::filming) + 1;

constexpr bool is_export(Effort effort) { return effort >= Effort::exporting; }

struct EffortPolicy {
  JobLimits queue;
  Priority priority = Priority::background;  // of what it does in_background()
};

inline EffortPolicy policy_of(Effort effort) {
  const size_t cores = std::max(std::thread::hardware_concurrency(), 2U);
  switch (effort) {
    case Effort::opening:
      return {opening_limits};
    case Effort::heavy:
      return {heavy_job_limits};
    case Effort::picture:
      return {picture_limits};
    case Effort::exporting:
      return {export_limits, Priority::exporting};
    case Effort::filming:
      return {{.threads = cores, .threads_per_key = cores}, Priority::filming};
    case Effort::none:
    case Effort::light:
      break;
  }
  return {light_job_limits};
}

// Where a request's job queues.
struct JobLane {
  Effort effort = Effort::none;
  std::string key{};  // jobs of one key share a few threads, and take turns with the rest
};

}  // namespace sandlot
