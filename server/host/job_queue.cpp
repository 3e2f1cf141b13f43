#include "server/host/job_queue.hpp"

namespace sandlot {
namespace {

constexpr std::chrono::seconds idle_thread_life{5};

}  // namespace

bool JobQueue::post(const std::string& key, std::function<void()> job) {
  const std::lock_guard lock(mutex_);
  if (stopped_ || waiting_ >= limits_.waiting) return false;
  const auto lane = lanes_.try_emplace(key).first;
  if (lane->second.waiting.size() >= limits_.waiting_per_key) return false;
  lane->second.waiting.push_back(std::move(job));
  ++waiting_;
  give_turn_if_ready(lane);
  return true;
}

void JobQueue::give_turn_if_ready(Lanes::iterator lane) {
  auto& [waiting, running, has_turn] = lane->second;
  if (stopped_ || has_turn || waiting.empty() || running >= limits_.threads_per_key) return;
  has_turn = true;
  turns_.push_back(lane);
  changed_.notify_one();
  if (threads_.size() >= std::min(running_ + turns_.size(), limits_.threads)) return;

  for (; !ended_.empty(); ended_.pop_front()) ended_.front().join();
  const auto slot = threads_.emplace(threads_.end());
  try {
    *slot = std::thread([this, slot] { run_jobs(slot); });
  } catch (const std::system_error&) {
    threads_.erase(slot);  // The system has no more, so the job waits for one that it has given.
  }
}

void JobQueue::run_jobs(std::list<std::thread>::iterator self) {
  std::unique_lock lock(mutex_);
  while (changed_.wait_for(lock, idle_thread_life, [&] { return stopped_ || !turns_.empty(); })) {
    if (stopped_) return;
    const auto lane = turns_.front();
    turns_.pop_front();
    std::function<void()> job = std::move(lane->second.waiting.front());
    lane->second.waiting.pop_front();
    lane->second.has_turn = false;
    ++lane->second.running;
    ++running_;
    --waiting_;
    give_turn_if_ready(lane);

    lock.unlock();
    std::exchange(job, nullptr)();
    lock.lock();

    --running_;
    if (--lane->second.running == 0 && lane->second.waiting.empty()) {
      lanes_.erase(lane);
    } else {
      give_turn_if_ready(lane);
    }
  }
  ended_.splice(ended_.end(), threads_, self);
}

size_t JobQueue::busy() const {
  const std::lock_guard lock(mutex_);
  return std::min(running_ + turns_.size(), limits_.threads);
}

void JobQueue::stop() {
  std::list<std::thread> threads;
  {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    threads.splice(threads.end(), threads_);
    threads.splice(threads.end(), ended_);
  }
  changed_.notify_all();
  for (std::thread& thread : threads) thread.join();
}

}  // namespace sandlot
