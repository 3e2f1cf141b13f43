// The rooms that are in memory, by name. A room stays while anyone holds its runner, and leaves
// only when it is saved. Every member is thread-safe.
//
// A room is added, handed out or taken away only under its NameLock, which those members ask for.
#pragma once

#include <map>

#include "server/host/lease_keeper.hpp"
#include "server/host/name_locks.hpp"
#include "server/room/room_runner.hpp"
#include "server/store/room_archive.hpp"

namespace sandlot {

// While one lives, no other thread loads, unloads or removes the room of its name.
using NameLock = NameLocks::Guard;

class RoomCache {
 public:
  RoomCache(Store& store, Saver& saver, LeaseKeeper& leases, DiskBudget& disk_budget,
            const RoomOptions& options);
  RoomCache(const RoomCache&) = delete;
  RoomCache& operator=(const RoomCache&) = delete;
  ~RoomCache();

  NameLock lock_name(const std::string& name) { return {name_locks_, name}; }

  // Null if the room is not loaded. One that has halted is unloaded first. Throws a Refusal if that
  // cannot be done yet, or the cache has been closed.
  std::shared_ptr<RoomRunner> find(const NameLock& name);
  // Starts a room on a thread of its own. `stored` is its settings as the store has them, or null
  // for a new room. Throws a Refusal if the cache has been closed.
  std::shared_ptr<RoomRunner> start(const NameLock& name, const std::shared_ptr<Lease>& lease,
                                    RoomContents contents, const Settings* stored = nullptr);
  // Saves a room, drops it and releases its lease. Returns false, and keeps it, if it is in use or
  // was not saved in time.
  bool unload(const NameLock& name, Micros timeout_us);
  // Drops a room without saving it or releasing its lease.
  void discard(const NameLock& name);

  // If the cache or the memory is full, unloads the rooms that have gone unused for longest. Throws
  // a Refusal if too few can go. The caller must hold no NameLock.
  void make_space();
  // Measures each room's load, records visits, and unloads the rooms that have been left.
  void sweep();
  // Saves the journals of the rooms that are in the middle of a long tick.
  void save_held_up_rooms();
  // From now on, no room is found or started.
  void close();
  // Sends everyone away and saves every room. Returns whether it could, in the time.
  bool shut_down(Micros within_us);

  bool closed() const;
  // Waits a little for what the room has handed over. Returns whether that is on disk.
  bool wait_until_saved(const std::string& name);
  // Throws a Refusal if the room is not loaded.
  std::shared_ptr<Lease> lease_of(const std::string& name) const;
  std::vector<RoomActivity> activity() const;
  // The rooms that are copies of a class, by name. Asking keeps none of them loaded.
  std::map<std::string, ClassCopy> class_copies() const;

 private:
  struct Entry {
    std::shared_ptr<RoomRunner> runner;
    std::shared_ptr<Lease> lease;
    Micros used_at = 0;
    int64_t bytes = 0;  // as counted in the budget for memory
    std::optional<Micros> visit_recorded_at{};
    Micros busy_us = 0;  // as of the last sweep
    int64_t busy_percent = 0;

    bool in_use() const { return runner.use_count() > 1; }
    RoomActivity activity() const;
  };

  void record_visit(Entry& entry, Micros now);
  // For rooms that have been shut, in a stop that `began` then. Returns whether all were saved.
  bool save_and_release(const std::vector<Entry>& rooms, Micros began, Micros within_us);
  bool save_all(const Entry& entry, Micros within_us, Saver::OnFailure on_failure);

  Store& store_;
  Saver& saver_;
  LeaseKeeper& leases_;
  DiskBudget& disk_budget_;
  const RoomOptions& options_;
  NameLocks name_locks_;

  mutable std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  Micros swept_at_ = steady_now();
  bool closed_ = false;
};

}  // namespace sandlot
