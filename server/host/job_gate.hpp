// Admission control for a job that has got its thread: it checks the address's rate for that kind
// of job, and reserves the memory that the job will need. Every member is thread-safe.
#pragma once

#include <deque>

#include "server/host/effort.hpp"
#include "server/host/throttle.hpp"
#include "server/memory_budget.hpp"
#include "server/refusal.hpp"

namespace sandlot {

class JobGate {
 public:
  JobGate(const Limits& limits, MemoryBudget& memory) : memory_(memory) {
    for (size_t i = 0; i < effort_count; ++i)
      rates_.emplace_back(Rate::of(limits.exports_per_minute, 60, 60));
  }

  // Throws a Refusal if the address has asked for too much of this kind.
  void charge(Effort effort, double cost, const std::string& address, Micros now = steady_now()) {
    if (cost > 0 && !rates_[static_cast<size_t>(effort)].take(address, cost, now)) {
      throw Refusal{Refusal::too_fast,
                    "your address has asked for too much; try again in a moment"};
    }
  }

  // As MemoryBudget::reserve(), for a job on a world of the given size.
  Reservation reserve(Effort effort, Footprint footprint, Size world,
                      const std::stop_token& abandoned) {
    return memory_.reserve(is_export(effort) ? MemoryUse::exports : MemoryUse::play,
                           footprint.bytes_for(world), abandoned);
  }

 private:
  MemoryBudget& memory_;
  std::deque<Throttle> rates_;  // by Effort
};

}  // namespace sandlot
