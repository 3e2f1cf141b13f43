// The rooms of a server, by name, whether they are in memory or only in the store: finding, making
// and deleting them.
//
// Every member is thread-safe and may wait for the store. Those that take a name may throw a
// Refusal, a StoreError, or Elsewhere.
#pragma once

#include "server/host/disk_monitor.hpp"
#include "server/host/removal_drafts.hpp"
#include "server/host/room_cache.hpp"
#include "server/host/room_names.hpp"
#include "server/host/scheduler.hpp"
#include "server/host/throttle.hpp"
#include "server/store/moments.hpp"

namespace sandlot {

struct Health {
  std::string trouble;  // why no room can count on being saved
  std::string warning;  // of what the host should see to, though the server works
  int64_t disk_bytes = 0;
  int64_t unsaved_bytes = 0;
};

class Rooms {
 public:
  // `leases` is null for a server that has the store to itself.
  Rooms(Store& store, std::unique_ptr<Leases> leases, RoomOptions options);
  Rooms(const Rooms&) = delete;
  Rooms& operator=(const Rooms&) = delete;
  ~Rooms();

  // Null if the room is not in memory. A room stays there while anyone holds its runner.
  std::shared_ptr<RoomRunner> find_loaded(const std::string& name);
  // Loads the room if need be. Null if there is no such room.
  std::shared_ptr<RoomRunner> find(const std::string& name);
  // Loads the room, or makes it and counts that against `address`. Never null. The name of a
  // private room that has been deleted is refused.
  std::shared_ptr<RoomRunner> open(const std::string& name, const std::string& address);
  // The same for someone who was in the room before. If it has been deleted since, and nobody has
  // made it again, they are refused whether it was private or not.
  std::shared_ptr<RoomRunner> reopen(const std::string& name, const std::string& address);
  // Makes a room under a free name like its title, hands it over to be saved, and returns that
  // name. If a name is `wanted`, it takes that or throws a Refusal.
  std::string make(Settings settings, Snapshot world, const std::string& address,
                   const std::string& wanted = {}, Opening opening = Opening::running);
  // Sends the room's players away and deletes all that is stored of it.
  void remove(const std::string& name, bool unless_loaded = false);

  // Hands over what the room has not saved yet, and waits a little for it to be written. Returns
  // whether it is on disk. If not, it is still on its way.
  bool save_now(const std::string& name);
  // The same, for only what the room has handed over already.
  bool wait_until_saved(const std::string& name) { return cache_.wait_until_saved(name); }
  // Has the store do something for a loaded room, in order among the room's saves, and saves now.
  bool write(const std::string& name, std::function<void(Store&)> write);
  // Throws a Refusal, which names what was `wanted`, if the database is at --max-disk-mb.
  void require_disk_for(const std::string& wanted);
  Store& store() { return store_; }
  Moments& moments() { return moments_; }
  RemovalDrafts& removal_drafts() { return removal_drafts_; }

  // The rooms in this node's memory.
  std::vector<RoomActivity> loaded_here() const { return cache_.activity(); }
  std::map<std::string, ClassCopy> class_copies_here() const { return cache_.class_copies(); }
  // The rooms in any node's memory.
  std::vector<RoomActivity> loaded_anywhere() const;
  Health health() const;
  const RoomOptions& options() const { return options_; }

  // Sends everyone away and saves everything. Returns whether it could, in the time.
  bool stop(Micros within_us);

 private:
  // With a null `maker_address`, a room that does not exist is not made.
  std::shared_ptr<RoomRunner> find_or_load(const std::string& name,
                                           const std::string* maker_address);
  std::shared_ptr<RoomRunner> load(const NameLock& lock, const std::string* maker_address);
  // Throws a Refusal if the disk is used up, or the address has made too many rooms.
  void reserve_new_room(const std::string& address);
  void remove_expired();

  Store& store_;
  Moments moments_{store_};
  RemovalDrafts removal_drafts_;
  RoomOptions options_;
  LeaseKeeper leases_;
  DiskMonitor disk_;
  Throttle new_rooms_;
  Saver saver_;
  RoomCache cache_;
  Scheduler scheduler_;  // last, so that its tasks end before what they use is destroyed
};

}  // namespace sandlot
