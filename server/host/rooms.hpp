// The rooms of a server, by name: loaded when someone asks for one, and unloaded when it is left.
//
// Every member is thread-safe and may wait for the store. Those that take a name may throw a
// Refusal, a StoreError, or Elsewhere. rooms_upkeep.cpp has what happens unasked.
#pragma once

#include <map>
#include <set>

#include "server/host/room_names.hpp"
#include "server/host/throttle.hpp"
#include "server/room/room_runner.hpp"
#include "server/store/room_archive.hpp"

namespace sandlot {

struct Health {
  std::string trouble;  // why saves are failing
  std::string warning;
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

  // A room stays loaded while anyone holds it. Null if it is not loaded; if there is no such room;
  // and never, since the last makes it, at the cost of `address`.
  std::shared_ptr<RoomRunner> find_loaded(const std::string& name);
  std::shared_ptr<RoomRunner> find(const std::string& name);
  std::shared_ptr<RoomRunner> open(const std::string& name, const std::string& address);
  // Makes and stores a room under a free name like its title, and returns that.
  std::string make(Settings settings, World world, const std::string& address);
  void remove(const std::string& name, bool unless_loaded = false);

  // Hands over what the room has not saved yet, and waits a little for it to be written.
  void save_now(const std::string& name);
  // Has the store do something for a loaded room, in its turn among the room's saves.
  void write(const std::string& name, std::function<void(Store&)> write);
  Store& store() { return store_; }

  // Those of this server, and of every node.
  std::vector<RoomLoad> loaded_here() const;
  std::vector<RoomLoad> loaded_anywhere() const;
  Health health() const;
  const RoomOptions& options() const { return options_; }

  // Sends everyone away and saves everything. Returns whether it could, in the time.
  bool stop(Micros within_us);

 private:
  struct Loaded {
    std::shared_ptr<RoomRunner> runner;
    std::shared_ptr<Lease> lease;
    Micros used_at = 0;
    std::optional<Micros> visit_noted_at{};
    RoomLoad published{};
    Micros busy_us = 0;
    int64_t busy_percent = 0;
  };
  // While one lives, no other thread loads, unloads or removes the room of that name.
  class Turn {
   public:
    Turn(Rooms& rooms, std::string name);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

   private:
    Rooms& rooms_;
    std::string name_;
  };

  // These need the name's Turn.
  std::shared_ptr<RoomRunner> running(const std::string& name);
  std::shared_ptr<RoomRunner> load(const std::string& name, const std::string* maker_address);
  std::shared_ptr<RoomRunner> start(const std::shared_ptr<Lease>& lease, RoomContents contents);
  bool unload(const std::string& name, Micros timeout_us);
  void erase(const std::string& name);

  std::shared_ptr<RoomRunner> get(const std::string& name, const std::string* maker_address);
  void allow_new_room(const std::string& address);
  void make_space();
  std::shared_ptr<Lease> claim(const std::string& name);
  void release(const Lease& lease);
  std::shared_ptr<Lease> lease_of(const std::string& name) const;
  static RoomLoad load_of(const std::string& name, const Loaded& loaded);

  void repeat(Micros interval_us, std::function<void()> chore);
  void stop_chores();
  void unload_the_idle();
  void renew_leases();
  void watch_the_disk();
  void expire();

  Store& store_;
  std::unique_ptr<Leases> leases_;
  RoomOptions options_;
  DiskBudget disk_budget_;
  std::atomic<int64_t> disk_bytes_ = 0;
  Throttle new_rooms_;
  Saver saver_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::string, Loaded> rooms_;
  std::set<std::shared_ptr<Lease>> claimed_;  // those of rooms that are still loading too
  std::set<std::string> in_turn_;
  Micros measured_at_ = steady_now();
  std::string warning_;
  bool stopping_ = false;
  std::vector<std::thread> chores_;
};

}  // namespace sandlot
