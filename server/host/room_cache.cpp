#include "server/host/room_cache.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/host/heap.hpp"
#include "server/host/room_names.hpp"
#include "server/memory_budget.hpp"

namespace sandlot {
namespace {

constexpr std::string_view server_is_stopping = "the server is stopping";
constexpr Micros visit_interval_us = 600 * micros_per_second;
// How long stopping may spend on checkpoints, which only make the next start faster. Among
// several nodes, players are waiting for it.
constexpr Micros last_checkpoints_us = 2'500'000;
constexpr Micros last_checkpoints_among_nodes_us = 700'000;
// How long into a stop it still waits for keyframes, and tries failed saves again.
constexpr Micros last_keyframes_us = 4'000'000;
// A room that takes longer than this to shut is in a long tick, and the others do not wait for it.
constexpr Micros prompt_shut_us = 300'000;
// The end of the time for stopping is reserved for saving the journal of a room whose tick has
// still not ended.
constexpr Micros last_journal_us = 1'000'000;

}  // namespace

RoomCache::RoomCache(Store& store, Saver& saver, LeaseKeeper& leases, DiskBudget& disk_budget,
                     const RoomOptions& options)
    : store_(store), saver_(saver), leases_(leases), disk_budget_(disk_budget), options_(options) {
  const auto usual =
      static_cast<int64_t>(static_cast<double>(machine_bytes()) * usual_memory_share);
  process_memory().set_limit(
      options.limits.memory_mb > 0 ? megabytes(options.limits.memory_mb) : usual, resident_bytes);
}

RoomActivity RoomCache::Entry::activity() const {
  const RoomInfo listing = runner->listing();
  return {lease->room, listing.title, listing.listed, runner->players(), busy_percent};
}

RoomCache::~RoomCache() {
  for (const RoomActivity& room : activity()) discard(lock_name(room.name));
}

std::shared_ptr<RoomRunner> RoomCache::find(const NameLock& name) {
  {
    const std::lock_guard lock(mutex_);
    if (closed_) throw Refusal{Refusal::unavailable, std::string(server_is_stopping)};
    const auto found = entries_.find(name.name());
    if (found == entries_.end()) return nullptr;
    found->second.used_at = steady_now();
    if (!found->second.runner->halted()) return found->second.runner;
  }
  // Its lease ran out. Its pending saves must be written or dropped before it is loaded again.
  if (!unload(name, save_wait_us)) {
    throw Refusal{Refusal::unavailable, std::string(lease_ran_out)};
  }
  return nullptr;
}

std::shared_ptr<RoomRunner> RoomCache::start(const NameLock& name,
                                             const std::shared_ptr<Lease>& lease,
                                             RoomContents contents, const Settings* stored) {
  contents.persistence.last_id_taken = store_.last_checkpoint_id(name.name());
  const auto archive = std::make_shared<RoomArchive>(saver_, lease, disk_budget_);
  if (stored != nullptr) archive->note_stored(*stored);
  contents.persistence.archive = archive;
  const int64_t bytes = room_at_rest.bytes_for(contents.simulation->world().size());
  Entry entry{std::make_shared<RoomRunner>(std::move(contents), options_), lease, steady_now(),
              bytes};
  leases_.publish(entry.activity());
  const std::lock_guard lock(mutex_);
  if (closed_) throw Refusal{Refusal::unavailable, std::string(server_is_stopping)};
  process_memory().count_room(bytes);
  spdlog::debug("room {} loaded", name.name());
  return entries_.insert_or_assign(name.name(), std::move(entry)).first->second.runner;
}

bool RoomCache::unload(const NameLock& name, Micros timeout_us) {
  std::shared_ptr<RoomRunner> runner;
  std::shared_ptr<Lease> lease;
  {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(name.name());
    if (found == entries_.end()) return true;
    // A runner is handed out only under its NameLock, so one that is not in use stays so.
    if (found->second.in_use() && !found->second.runner->halted()) return false;
    runner = found->second.runner;
    lease = found->second.lease;
  }
  const bool handed_over = runner->ask([](Room& room) { return room.flush(true); });
  if (!lease->lost && !(handed_over && saver_.wait(lease.get(), timeout_us))) return false;
  discard(name);
  leases_.release(*lease);
  spdlog::debug("room {} unloaded", name.name());
  return true;
}

void RoomCache::discard(const NameLock& name) {
  std::unique_lock lock(mutex_);
  const auto gone = entries_.extract(name.name());
  lock.unlock();
  if (!gone) return;
  // A socket that is still closing may keep the room for a while, and it must save nothing more.
  gone.mapped().runner->ask([](Room& room) { room.recorder().stop(); });
  process_memory().count_room(-gone.mapped().bytes);
}

void RoomCache::make_space() {
  std::vector<std::pair<Micros, std::string>> idle;
  {
    const std::lock_guard lock(mutex_);
    const auto others =
        static_cast<int64_t>(entries_.size() - entries_.count(std::string(default_room)));
    // One place is always the default room's.
    if (others + 1 < options_.limits.rooms && process_memory().has_space_for_room()) return;
    for (const auto& [name, entry] : entries_) {
      if (!entry.in_use() && name != default_room) idle.emplace_back(entry.used_at, name);
    }
  }
  std::sort(idle.begin(), idle.end());
  for (const auto& [used_at, name] : idle) {
    if (!unload(lock_name(name), save_wait_us)) continue;
    hand_back_free_pages();
    if (process_memory().has_space_for_room()) return;
  }
  throw Refusal{Refusal::full, "this server has no space for another room"};
}

void RoomCache::sweep() {
  const Micros linger_us =
      process_memory().is_overdrawn() ? 0 : options_.limits.linger_seconds * micros_per_second;
  std::vector<std::string> idle;
  {
    const std::lock_guard lock(mutex_);
    const Micros now = steady_now();
    const Micros passed = std::max<Micros>(now - std::exchange(swept_at_, now), 1);
    for (auto& [name, entry] : entries_) {
      const Micros busy_us = entry.runner->busy_us();
      entry.busy_percent = 100 * (busy_us - std::exchange(entry.busy_us, busy_us)) / passed;
      if (entry.in_use()) entry.used_at = now;
      record_visit(entry, now);
      if (saver_.backlog(*entry.lease) != Archive::Backlog::light) continue;
      if (entry.runner->halted() || now - entry.used_at > linger_us) idle.push_back(name);
    }
  }
  for (const std::string& name : idle) {
    unload(lock_name(name), 0);  // if it has anything to save, it goes in a later sweep
  }
}

// The time of the last visit orders the list of rooms, and decides when a room expires.
void RoomCache::record_visit(Entry& entry, Micros now) {
  const bool due = !entry.visit_recorded_at || now - *entry.visit_recorded_at > visit_interval_us;
  if (!due || !entry.runner->take_visit()) return;
  entry.visit_recorded_at = now;
  const std::string& room = entry.lease->room;
  saver_.post(entry.lease,
              {[room](Store& store) { store.put_visit(room, unix_now()); }, 0,
               [room](Store& store) { store.damage().note(room, "the row of its settings"); }});
}

void RoomCache::save_held_up_rooms() {
  const std::lock_guard lock(mutex_);
  for (const auto& [name, entry] : entries_) entry.runner->save_if_held_up();
}

void RoomCache::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
}

bool RoomCache::shut_down(Micros within_us) {
  const Micros began = steady_now();
  const auto left = [&](Micros of) { return std::max<Micros>(began + of - steady_now(), 0); };
  close();
  std::vector<Entry> rooms;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [name, entry] : entries_) rooms.push_back(entry);
  }
  std::stable_partition(rooms.begin(), rooms.end(),
                        [](const Entry& entry) { return entry.runner->players() > 0; });

  std::vector<std::future<void>> shut;
  shut.reserve(rooms.size());
  for (const Entry& entry : rooms)
    shut.push_back(entry.runner->tell(
        [](Room& room) { room.shut_for_restart(std::string(server_is_stopping)); }));
  const auto is_shut_by = [&](size_t room, Micros time) {
    return shut[room].wait_for(std::chrono::microseconds(left(time))) == std::future_status::ready;
  };
  std::vector<Entry> prompt;
  std::vector<size_t> late;
  for (size_t i = 0; i < rooms.size(); ++i)
    is_shut_by(i, prompt_shut_us) ? prompt.push_back(rooms[i]) : late.push_back(i);
  save_held_up_rooms();

  bool all_saved = save_and_release(prompt, began, within_us);
  for (const size_t i : late) {
    if (is_shut_by(i, within_us - last_journal_us)) {
      all_saved &= save_and_release({rooms[i]}, began, within_us);
      continue;
    }
    // The inputs that it has not begun on are unconfirmed, so their players send them again.
    rooms[i].runner->save_if_held_up();
    const bool saved =
        saver_.wait_for_journal(*rooms[i].lease, left(within_us), Saver::OnFailure::give_up);
    saved ? leases_.release(*rooms[i].lease)
          : spdlog::error("room {} could not be saved", rooms[i].lease->room);
    all_saved &= saved;
  }
  return all_saved;
}

bool RoomCache::save_and_release(const std::vector<Entry>& rooms, Micros began, Micros within_us) {
  const auto left = [&](Micros of) { return std::max<Micros>(began + of - steady_now(), 0); };
  // A room whose saves are failing is left until last, so that it costs the others no time.
  std::vector<Entry> saved;
  std::vector<Entry> failing;
  for (const Entry& entry : rooms) {
    (save_all(entry, left(within_us), Saver::OnFailure::give_up) ? saved : failing)
        .push_back(entry);
  }
  for (const Entry& entry : saved) {
    if (left(leases_.clustered() ? last_checkpoints_among_nodes_us : last_checkpoints_us) > 0) {
      entry.runner->ask([](Room& room) { room.flush(true); });
    }
    saver_.wait(entry.lease.get(), left(std::min(within_us, last_keyframes_us)));
    leases_.release(*entry.lease);
  }
  bool all_saved = true;
  for (const Entry& entry : failing) {
    if (save_all(entry, left(std::min(within_us, last_keyframes_us)),
                 Saver::OnFailure::keep_waiting)) {
      leases_.release(*entry.lease);
    } else {
      spdlog::error("room {} could not be saved", entry.lease->room);
      all_saved = false;
    }
  }
  return all_saved;
}

// A room whose queue is full can hand over the rest only once that has been written.
bool RoomCache::save_all(const Entry& entry, Micros within_us, Saver::OnFailure on_failure) {
  const Micros deadline = steady_now() + within_us;
  while (true) {
    const bool handed_over = entry.runner->ask([](Room& room) { return room.flush(false); });
    if (!saver_.wait_for_journal(*entry.lease, deadline - steady_now(), on_failure)) return false;
    if (handed_over || steady_now() >= deadline) return handed_over;
    saver_.wait(entry.lease.get(), deadline - steady_now());
  }
}

bool RoomCache::wait_until_saved(const std::string& name) {
  std::unique_lock lock(mutex_);
  const auto found = entries_.find(name);
  if (found == entries_.end()) return true;  // it left only when it was saved
  const std::shared_ptr<Lease> lease = found->second.lease;
  lock.unlock();
  return saver_.wait(lease.get(), save_wait_us) && !lease->lost;
}

bool RoomCache::closed() const {
  const std::lock_guard lock(mutex_);
  return closed_;
}

std::shared_ptr<Lease> RoomCache::lease_of(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(name);
  if (found == entries_.end()) throw Refusal{Refusal::not_found, "no such room"};
  return found->second.lease;
}

std::map<std::string, ClassCopy> RoomCache::class_copies() const {
  const std::lock_guard lock(mutex_);
  std::map<std::string, ClassCopy> copies;
  for (const auto& [name, entry] : entries_) {
    if (auto copy = entry.runner->class_copy()) copies.emplace(name, std::move(*copy));
  }
  return copies;
}

std::vector<RoomActivity> RoomCache::activity() const {
  const std::lock_guard lock(mutex_);
  std::vector<RoomActivity> rooms;
  rooms.reserve(entries_.size());
  for (const auto& [name, entry] : entries_) rooms.push_back(entry.activity());
  return rooms;
}

}  // namespace sandlot
