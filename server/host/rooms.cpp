#include "server/host/rooms.hpp"

#include <spdlog/spdlog.h>

#include "common/rules/versions.hpp"
#include "server/host/heap.hpp"
#include "server/store/deleted_rooms.hpp"
#include "server/store/history.hpp"
#include "server/store/room_eraser.hpp"

namespace sandlot {
namespace {

constexpr std::string_view room_deleted = "this room has been deleted";
constexpr int64_t seconds_per_day = 86'400;
constexpr int64_t rooms_expired_at_once = 100;

RoomContents new_room(const std::string& name, Size size) {
  RoomContents contents{std::make_unique<TaggedSimulation>(
      World(latest_rules(), size, static_cast<uint32_t>(random_number())))};
  contents.settings.unclaimed = name != default_room;
  if (name == default_room) contents.settings.controls = Right::by_vote;
  if (resembles_private_name(name)) {
    contents.settings.visibility = Visibility::unlisted;
    contents.recovery_notice =
        "This is a new, unlisted room. If you followed a link, check that it was copied whole.";
  }
  return contents;
}

}  // namespace

Rooms::Rooms(Store& store, std::unique_ptr<Leases> leases, RoomOptions options)
    : store_(store),
      options_(std::move(options)),
      leases_(std::move(leases)),
      disk_(store, options_.limits),
      new_rooms_(Rate::of(options_.limits.new_rooms_per_hour, 3600, 3600)),
      saver_(store, options_.metrics),
      cache_(store, saver_, leases_, disk_.budget(), options_) {
  disk_.measure();
  scheduler_.repeat(micros_per_second / 2, [this] { cache_.sweep(); });
  scheduler_.repeat(journal_interval_us, [this] { cache_.save_held_up_rooms(); });
  scheduler_.repeat(5 * micros_per_second, [this] {
    moments_.forget_old();
    removal_drafts_.forget_old();
  });
  scheduler_.repeat(5 * micros_per_second, hand_back_free_pages);
  scheduler_.repeat((leases_.clustered() ? 30 : 2) * micros_per_second,
                    [this] { disk_.measure(); });
  if (leases_.clustered()) {
    scheduler_.repeat(leases_.renewal_interval_us(), [this] {
      leases_.renew();
      leases_.publish_changes(cache_.activity());
    });
  }
  if (options_.limits.expire_days > 0) {
    scheduler_.repeat(60 * micros_per_second, [this] { remove_expired(); });
  }
}

// Closing the cache ends a task that is deleting expired rooms.
Rooms::~Rooms() { cache_.close(); }

bool Rooms::stop(Micros within_us) {
  scheduler_.stop();
  return cache_.shut_down(within_us);
}

std::shared_ptr<RoomRunner> Rooms::find_loaded(const std::string& name) {
  const NameLock lock = cache_.lock_name(name);
  std::shared_ptr<RoomRunner> runner = cache_.find(lock);
  if (!runner) leases_.require_unclaimed(name);
  return runner;
}

std::shared_ptr<RoomRunner> Rooms::find(const std::string& name) {
  return find_or_load(name, nullptr);
}

std::shared_ptr<RoomRunner> Rooms::open(const std::string& name, const std::string& address) {
  return find_or_load(name, &address);
}

std::shared_ptr<RoomRunner> Rooms::reopen(const std::string& name, const std::string& address) {
  std::shared_ptr<RoomRunner> runner = find(name);
  const auto is_unclaimed = [](Room& room) { return room.settings().unclaimed; };
  if (runner && !runner->ask(is_unclaimed)) return runner;
  if (was_deleted(store_, name)) throw Refusal{Refusal::deleted, std::string(room_deleted)};
  return open(name, address);
}

std::shared_ptr<RoomRunner> Rooms::find_or_load(const std::string& name,
                                                const std::string* maker_address) {
  if (auto runner = find_loaded(name)) return runner;
  if (maker_address == nullptr && name != default_room && !store_.has_room(name)) return nullptr;
  if (name != default_room) cache_.make_space();
  const NameLock lock = cache_.lock_name(name);
  const std::shared_ptr<RoomRunner> runner = cache_.find(lock);
  return runner ? runner : load(lock, maker_address);
}

std::shared_ptr<RoomRunner> Rooms::load(const NameLock& lock, const std::string* maker_address) {
  const std::string& name = lock.name();
  const std::shared_ptr<Lease> lease = leases_.claim(name);
  try {
    if (const std::optional<StoredRoom> stored = store_.room(name)) {
      return cache_.start(lock, lease, recover(store_, name, *stored), &stored->settings);
    }
    if (name != default_room && maker_address == nullptr) {
      leases_.release(*lease);
      return nullptr;
    }
    if (name != default_room) {
      if (is_name_retired(store_, name)) throw Refusal{Refusal::deleted, std::string(room_deleted)};
      reserve_new_room(*maker_address);
    }
    return cache_.start(lock, lease, new_room(name, options_.limits.usual_room_size()));
  } catch (...) {
    leases_.release(*lease);
    throw;
  }
}

void Rooms::require_disk_for(const std::string& wanted) {
  if (disk_.is_spent()) throw Refusal{Refusal::full, "this server has no disk left for " + wanted};
}

void Rooms::reserve_new_room(const std::string& address) {
  require_disk_for("another room");
  if (!new_rooms_.take(address)) {
    throw Refusal{Refusal::too_fast,
                  "too many rooms have been made from your address; try again later"};
  }
}

std::string Rooms::make(Settings settings, Snapshot world, const std::string& address,
                        const std::string& wanted, Opening opening) {
  reserve_new_room(address);
  cache_.make_space();
  for (int attempt = 0;; ++attempt) {
    if (!wanted.empty() && attempt > 0)
      throw Refusal{Refusal::conflict, "there is a room of that name already"};
    std::string name =
        !wanted.empty() ? wanted : name_for(settings.title, settings.is_listed(), attempt);
    const NameLock lock = cache_.lock_name(name);
    if (cache_.find(lock)) continue;
    std::shared_ptr<Lease> lease;
    try {
      lease = leases_.claim(name);
      if (store_.has_room(name) || is_name_retired(store_, name)) {
        leases_.release(*lease);
        continue;
      }
      RoomContents contents{std::make_unique<TaggedSimulation>(std::move(world)),
                            std::move(settings)};
      if (opening == Opening::paused) contents.simulation->simulation().apply(the_room, Pause{});
      cache_.start(lock, lease, std::move(contents))->ask([](Room& room) {
        room.moderation().publish_settings();
      });
    } catch (const Elsewhere&) {
      continue;
    } catch (...) {
      if (lease) leases_.release(*lease);
      throw;
    }
    // Among several nodes, its players will be sent to whichever its name belongs to.
    if (leases_.clustered()) cache_.unload(lock, save_wait_us);
    return name;
  }
}

void Rooms::remove(const std::string& name, bool unless_loaded) {
  const NameLock lock = cache_.lock_name(name);
  const std::shared_ptr<RoomRunner> runner = cache_.find(lock);
  if (runner && unless_loaded) return;
  store_.has_room(name);  // if the database is away, this throws before anything is given up
  const std::shared_ptr<Lease> lease = runner ? cache_.lease_of(name) : leases_.claim(name);
  if (runner) runner->ask([](Room& room) { room.recorder().stop(); });
  saver_.cancel(*lease);
  removal_drafts_.forget(name);
  const auto let_go = [&](CloseCode code, const std::string& reason) {
    if (runner) runner->ask([&](Room& room) { room.shut(code, reason); });
    cache_.discard(lock);
    leases_.release(*lease);
  };
  // The name stays locked until the room is gone, or a visit would load what is about to go.
  try {
    erase_room(store_, *lease);
  } catch (const StoreError& error) {
    spdlog::error("room {} could not be deleted: {}", name, error.what());
    const std::string reason = "the server could not finish deleting this room";
    let_go(CloseCode::unavailable, reason);
    throw Refusal{Refusal::unavailable, reason};
  }
  let_go(CloseCode::deleted, std::string(room_deleted));
  spdlog::info("room {} deleted", name);
  if (!disk_.warning().empty()) disk_.measure();
}

void Rooms::remove_expired() {
  const int64_t since = unix_now() - options_.limits.expire_days * seconds_per_day;
  for (const std::string& name : store_.rooms_unvisited_since(since, rooms_expired_at_once)) {
    try {
      if (name != default_room) remove(name, true);
    } catch (const Elsewhere&) {
      // Another node has it loaded, so someone is there after all.
    }
  }
}

bool Rooms::save_now(const std::string& name) {
  const auto runner = find_loaded(name);
  if (!runner) throw Refusal{Refusal::not_found, "no such room"};
  const bool handed_over = runner->ask([](Room& room) { return room.save(); });
  return wait_until_saved(name) && handed_over;
}

bool Rooms::write(const std::string& name, std::function<void(Store&)> write) {
  const std::shared_ptr<Lease> lease = cache_.lease_of(name);
  if (saver_.backlog(*lease) == Archive::Backlog::full) {
    throw Refusal{Refusal::unavailable, "that must wait until the room can be saved"};
  }
  saver_.post(lease, {std::move(write)});
  return save_now(name);
}

std::vector<RoomActivity> Rooms::loaded_anywhere() const {
  return leases_.clustered() ? leases_.rooms_of_all_nodes() : loaded_here();
}

Health Rooms::health() const {
  const SaverHealth saving = saver_.health();
  std::string warning = disk_.warning();
  const auto warn_of = [&](size_t rooms, std::string_view what) {
    if (rooms == 0) return;
    warning += (warning.empty() ? "" : "; ") + std::to_string(rooms) + " room(s) ";
    warning += what;
  };
  warn_of(saving.rooms_behind, "are not being saved in time");
  warn_of(store_.damage().rooms(), "have damage in the database, and the log names them");
  return {saving.trouble, warning, disk_.bytes_used(), static_cast<int64_t>(saving.unsaved_bytes)};
}

}  // namespace sandlot
