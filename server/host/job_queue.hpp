// Runs jobs on threads, with a fair share for each key. Keys take turns, and none has more than a
// few threads, so jobs that are slow or stuck hold up only those of their own key. Threads are
// started when they are needed and end when they are not. Every member is thread-safe.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "server/limits.hpp"

namespace sandlot {

class JobQueue {
 public:
  explicit JobQueue(JobLimits limits) : limits_(limits) {}
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;
  ~JobQueue() { stop(); }

  // False, and the job is not taken, if too many are waiting or the queue has stopped. A job must
  // not throw.
  bool post(const std::string& key, std::function<void()> job);
  // The jobs that have a thread, or are about to get one.
  size_t busy() const;
  // Drops the jobs that are waiting, and waits for those that have begun.
  void stop();

 private:
  struct Lane {
    std::deque<std::function<void()>> waiting;
    size_t running = 0;
    bool has_turn = false;  // whether it is in turns_
  };
  using Lanes = std::map<std::string, Lane>;

  void give_turn_if_ready(Lanes::iterator lane);
  void run_jobs(std::list<std::thread>::iterator self);

  JobLimits limits_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Lanes lanes_;
  std::deque<Lanes::iterator> turns_;  // the lanes that may start a job, next first
  size_t waiting_ = 0;
  size_t running_ = 0;
  std::list<std::thread> threads_;
  std::list<std::thread> ended_;  // yet to be joined
  bool stopped_ = false;
};

}  // namespace sandlot
