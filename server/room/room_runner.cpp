#include "server/room/room_runner.hpp"

#include "server/pictures/png.hpp"
#include "server/priority.hpp"
#include "server/steady_clock.hpp"

namespace sandlot {

namespace {

RoomInfo listing_of(const Room& room) {
  return {room.settings().title, room.settings().is_listed()};
}

}  // namespace

RoomRunner::RoomRunner(RoomContents contents, const RoomOptions& options)
    : room_(std::move(contents), random_number(), options, steady_now),
      listing_(listing_of(room_)),
      thread_([this] { run(); }) {}

RoomRunner::~RoomRunner() {
  post([this] { stopping_ = true; });
  thread_.join();
}

void RoomRunner::connect(std::shared_ptr<Peer> peer, std::string address) {
  post([this, peer = std::move(peer), address = std::move(address)] {
    room_.connect(peer, address);
  });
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

std::future<void> RoomRunner::tell(std::function<void(Room&)> job) {
  const auto done = std::make_shared<std::promise<void>>();
  post([this, job = std::move(job), done] {
    job(room_);
    done->set_value();
  });
  return done->get_future();
}

RoomInfo RoomRunner::listing() const {
  const std::lock_guard lock(mutex_);
  return listing_;
}

std::optional<ClassCopy> RoomRunner::class_copy() const {
  const std::lock_guard lock(mutex_);
  return class_copy_;
}

std::string RoomRunner::thumbnail() {
  const std::lock_guard lock(thumbnail_mutex_);
  if (!thumbnail_.empty() && steady_now() - thumbnail_at_ < micros_per_second) return thumbnail_;
  const std::optional<Snapshot> world = ask([&](Room& room) {
    const bool same = std::exchange(thumbnail_revision_, room.revision()) == room.revision();
    if (same && !thumbnail_.empty()) return std::optional<Snapshot>();
    Bytes parts = room.simulation().save_these<Joints, Climate, Characters, Course>();
    return std::optional(Snapshot{room.simulation().world(), std::move(parts)});
  });
  if (world) {
    thumbnail_ = in_background([&] { return thumbnail_of(world->world, world->parts); });
    thumbnail_at_ = steady_now();
  }
  return thumbnail_;
}

void RoomRunner::post(std::function<void()> job) {
  const std::lock_guard lock(mutex_);
  jobs_.push_back(std::move(job));
  wake_.notify_one();
}

// The job stays on the caller's stack, so what it returns or throws is never destroyed on the
// room's thread.
void RoomRunner::run_and_wait(const std::function<void()>& job) {
  tell([&job](Room&) { job(); }).wait();
}

void RoomRunner::run() {
  lower_this_thread_to(Priority::room);
  while (!stopping_) {
    const std::optional<Micros> wake_at = room_.update();
    players_ = room_.players();
    busy_us_ = room_.ticks().busy_us;
    halted_ = room_.halted();
    if (players_ > 0) visited_ = true;
    if (wake_at && static_cast<size_t>(players_) > crowd_players) {
      std::this_thread::sleep_for(
          std::chrono::microseconds(std::min(*wake_at - steady_now(), crowd_read_interval_us)));
    }
    std::vector<std::function<void()>> jobs;
    {
      std::unique_lock lock(mutex_);
      listing_ = listing_of(room_);
      class_copy_ = room_.settings().copy;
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
  }
}

}  // namespace sandlot
