// A WorkQueue for each kind of work. Every member is thread-safe.
#pragma once

#include "server/host/effort.hpp"
#include "server/host/work_queue.hpp"

namespace sandlot {

class WorkQueues {
 public:
  WorkQueues() {
    for (size_t i = 0; i < effort_count; ++i)
      queues_.emplace_back(policy_of(static_cast<Effort>(i)).queue);
  }

  // False, and the job is not taken, if too many are waiting or the queues have stopped. A job must
  // not throw.
  bool post(const Work& work, std::function<void()> job) {
    return queues_[static_cast<size_t>(work.effort)].post(
        work.key, [effort = work.effort, job = std::move(job)] {
          background_priority = policy_of(effort).priority;
          job();
        });
  }

  // The jobs that have a thread, or are about to get one.
  size_t busy() const {
    size_t jobs = 0;
    for (const WorkQueue& queue : queues_) jobs += queue.busy();
    return jobs;
  }

  // Drops the jobs that are waiting, and waits for those that have begun.
  void stop() {
    for (WorkQueue& queue : queues_) queue.stop();
  }

 private:
  std::deque<WorkQueue> queues_;  // by Effort
};

}  // namespace sandlot
