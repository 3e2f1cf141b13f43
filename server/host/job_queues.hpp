// A JobQueue for each kind of job. Every member is thread-safe.
#pragma once

#include "server/host/effort.hpp"
#include "server/host/job_queue.hpp"

namespace sandlot {

class JobQueues {
 public:
  JobQueues() {
    for (size_t i = 0; i < effort_count; ++i)
      queues_.emplace_back(policy_of(static_cast<Effort>(i)).queue);
  }

  // False, and the job is not taken, if too many are waiting or the queues have stopped. A job must
  // not throw.
  bool post(const JobLane& lane, std::function<void()> job) {
    return queues_[static_cast<size_t>(lane.effort)].post(
        lane.key, [effort = lane.effort, job = std::move(job)] {
          background_priority = policy_of(effort).priority;
          job();
        });
  }

  // The jobs that have a thread, or are about to get one.
  size_t busy() const {
    size_t jobs = 0;
    for (const JobQueue& queue : queues_) jobs += queue.busy();
    return jobs;
  }

  // Drops the jobs that are waiting, and waits for those that have begun.
  void stop() {
    for (JobQueue& queue : queues_) queue.stop();
  }

 private:
  std::deque<JobQueue> queues_;  // by Effort
};

}  // namespace sandlot
