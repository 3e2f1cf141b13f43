#include "server/room/room_runner.hpp"

#include "server/steady_clock.hpp"

namespace sandlot {

RoomRunner::RoomRunner(World world, About about, uint64_t epoch, const RoomOptions& options)
    : room_(std::move(world), std::move(about), epoch, options, steady_now),
      blank_(room_.stage().world().is_empty()),
      thread_([this] { run(); }) {}

RoomRunner::~RoomRunner() {
  post([this] { stopping_ = true; });
  thread_.join();
}

void RoomRunner::connect(std::shared_ptr<Peer> peer) {
  post([this, peer = std::move(peer)] { room_.connect(peer); });
}

bool RoomRunner::deliver(std::shared_ptr<Peer> peer, Bytes message) {
  {
    const std::lock_guard lock(mutex_);
    if (++unread_[peer.get()] > max_unread_messages) return false;
  }
  post([this, peer = std::move(peer), bytes = std::move(message)] { room_.receive(*peer, bytes); });
  return true;
}

void RoomRunner::disconnect(std::shared_ptr<Peer> peer) {
  post([this, peer = std::move(peer)] { room_.disconnect(*peer); });
}

void RoomRunner::post(std::function<void()> job) {
  const std::lock_guard lock(mutex_);
  jobs_.push_back(std::move(job));
  wake_.notify_one();
}

void RoomRunner::run() {
  std::vector<std::function<void()>> jobs;
  while (!stopping_) {
    const std::optional<Micros> wake_at = room_.update();
    players_ = room_.players();
    blank_ = room_.stage().world().is_empty();
    {
      std::unique_lock lock(mutex_);
      const auto has_jobs = [this] { return !jobs_.empty(); };
      if (wake_at) {
        wake_.wait_for(lock, std::chrono::microseconds(*wake_at - steady_now()), has_jobs);
      } else {
        wake_.wait(lock, has_jobs);
      }
      jobs.swap(jobs_);
      unread_.clear();
    }
    for (const auto& job : jobs) job();
    jobs.clear();
  }
}

}  // namespace sandlot
