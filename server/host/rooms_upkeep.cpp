// What happens to a server's rooms unasked: unloading, leases, the disk's limit, expiry and
// stopping.
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/host/heap.hpp"
#include "server/host/rooms.hpp"

namespace sandlot {
namespace {

constexpr Micros visit_interval_us = 600 * micros_per_second;
constexpr int64_t seconds_per_day = 86'400;
constexpr int64_t rooms_expired_at_once = 100;
// How long stopping may spend on checkpoints, which only spare the next start some work. Among
// several nodes, players are waiting for it.
constexpr Micros last_checkpoints_us = 2'500'000;
constexpr Micros last_checkpoints_among_nodes_us = 700'000;

}  // namespace

Rooms::Rooms(Store& store, std::unique_ptr<Leases> leases, RoomOptions options)
    : store_(store),
      leases_(std::move(leases)),
      options_(std::move(options)),
      disk_budget_{megabytes(options_.limits.history_mb)},
      new_rooms_(Rate::of(options_.limits.new_rooms_per_hour, 3600, 3600)),
      saver_(store, options_.metrics) {
  watch_the_disk();
  repeat(micros_per_second / 2, [this] { unload_the_idle(); });
  repeat(5 * micros_per_second, hand_back_free_pages);
  repeat((leases_ ? 30 : 2) * micros_per_second, [this] { watch_the_disk(); });
  if (leases_) repeat(leases_->term_us() / 12, [this] { renew_leases(); });
  if (options_.limits.expire_days > 0) repeat(60 * micros_per_second, [this] { expire(); });
}

Rooms::~Rooms() {
  stop_chores();
  for (std::thread& thread : chores_) thread.join();
  for (const RoomLoad& room : loaded_here()) erase(room.name);
}

void Rooms::stop_chores() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  changed_.notify_all();
}

// Each has a thread of its own, so that one which waits for the database holds up no other.
void Rooms::repeat(Micros interval_us, std::function<void()> chore) {
  chores_.emplace_back([this, interval_us, chore = std::move(chore)] {
    for (bool stop = false; !stop;) {
      try {
        chore();
      } catch (const StoreError& error) {
        spdlog::debug("the database is away: {}", error.what());
      } catch (const Refusal& refusal) {
        spdlog::debug("a chore must wait: {}", refusal.why);
      }
      std::unique_lock lock(mutex_);
      stop = changed_.wait_for(lock, std::chrono::microseconds(interval_us),
                               [this] { return stopping_; });
    }
  });
}

void Rooms::unload_the_idle() {
  std::vector<std::string> idle;
  {
    const std::lock_guard lock(mutex_);
    const Micros now = steady_now();
    const Micros passed = std::max<Micros>(now - std::exchange(measured_at_, now), 1);
    for (auto& [name, loaded] : rooms_) {
      const Micros busy_us = loaded.runner->busy_us();
      loaded.busy_percent = 100 * (busy_us - std::exchange(loaded.busy_us, busy_us)) / passed;
      if (loaded.runner.use_count() > 1) loaded.used_at = now;
      const bool due = !loaded.visit_noted_at || now - *loaded.visit_noted_at > visit_interval_us;
      if (due && loaded.runner->take_visit()) {
        loaded.visit_noted_at = now;
        saver_.post(loaded.lease,
                    {[room = name](Store& store) { store.put_visit(room, unix_now()); }});
      }
      if (loaded.runner->halted() ||
          now - loaded.used_at > options_.limits.linger_seconds * micros_per_second) {
        idle.push_back(name);
      }
    }
  }
  for (const std::string& name : idle) {
    if (saver_.load() != Archive::Load::light) break;
    const Turn turn(*this, name);
    unload(name, 0);  // if it has anything to save, it goes in a later round
  }
}

void Rooms::renew_leases() {
  std::vector<std::shared_ptr<Lease>> leases;
  std::vector<RoomLoad> changed;
  {
    const std::lock_guard lock(mutex_);
    leases.assign(claimed_.begin(), claimed_.end());
    for (const auto& [name, loaded] : rooms_) {
      RoomLoad load = load_of(name, loaded);
      load.busy_percent -= load.busy_percent % 5;
      if (load != loaded.published) changed.push_back(std::move(load));
    }
  }
  if (!leases.empty()) leases_->renew(leases);
  for (const RoomLoad& load : changed) {
    leases_->publish(load);
    const std::lock_guard lock(mutex_);
    if (const auto found = rooms_.find(load.name); found != rooms_.end()) {
      found->second.published = load;
    }
  }
}

void Rooms::watch_the_disk() {
  const int64_t limit = megabytes(options_.limits.disk_mb);
  disk_bytes_ = store_.bytes_used();
  disk_budget_.spent = disk_bytes_ >= limit;
  const std::string of_limit = " --max-disk-mb (" + std::to_string(options_.limits.disk_mb) + ")";
  std::string warning;
  if (disk_budget_.spent) {
    warning =
        "the database has reached" + of_limit + ", so no new room is made and no history grows";
  } else if (static_cast<double>(disk_bytes_) >= disk_warning_share * static_cast<double>(limit)) {
    warning = "the database is over 80% of" + of_limit +
              "; raise that, delete rooms or set --expire-days";
  }
  const std::lock_guard lock(mutex_);
  if (std::exchange(warning_, warning) != warning && !warning.empty()) spdlog::warn(warning);
}

void Rooms::expire() {
  const int64_t since = unix_now() - options_.limits.expire_days * seconds_per_day;
  for (const std::string& name : store_.rooms_unvisited_since(since, rooms_expired_at_once)) {
    try {
      if (name != default_room) remove(name, true);
    } catch (const Elsewhere&) {
      // Someone is there after all.
    }
  }
}

bool Rooms::stop(Micros within_us) {
  const Micros began = steady_now();
  const auto left = [&](Micros of) { return std::max<Micros>(began + of - steady_now(), 0); };
  stop_chores();
  std::vector<Loaded> rooms;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [name, loaded] : rooms_) rooms.push_back(loaded);
  }
  std::stable_partition(rooms.begin(), rooms.end(),
                        [](const Loaded& loaded) { return loaded.runner->players() > 0; });

  for (const Loaded& loaded : rooms) {
    loaded.runner->tell([](Room& room) { room.leave_for_now("the server is stopping"); });
  }
  bool saved = true;
  for (const Loaded& loaded : rooms) {
    saved &= loaded.runner->ask([](Room& room) { return room.flush(false); });
  }
  if (!saver_.wait(nullptr, left(within_us))) return false;

  for (const Loaded& loaded : rooms) {
    if (left(leases_ ? last_checkpoints_among_nodes_us : last_checkpoints_us) > 0) {
      loaded.runner->ask([](Room& room) { room.flush(true); });
      saver_.wait(loaded.lease.get(), left(within_us));
    }
    release(*loaded.lease);
  }
  return saved;
}

}  // namespace sandlot
