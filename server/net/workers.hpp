// The threads on which requests that may wait are answered, and how a coroutine waits for one.
#pragma once

#include "server/net/beast.hpp"

#include <atomic>

#include "server/host/job_queues.hpp"

namespace sandlot {

class Workers {
 public:
  // Runs `job`, which must not throw, and waits for it. Returns false if too many jobs are waiting
  // already. `meanwhile` is called a few times a second, on the coroutine's own strand.
  asio::awaitable<bool> run(const JobLane& lane, const std::function<void()>& job,
                            const std::function<void()>& meanwhile);

  // Tells the jobs that can be called off that the server is stopping.
  void call_off() { called_off_ = true; }
  bool called_off() const { return called_off_; }
  // Drops the jobs that are waiting, and waits for those that have begun.
  void stop() { queues_.stop(); }

 private:
  std::atomic<bool> called_off_ = false;
  JobQueues queues_;
};

}  // namespace sandlot
