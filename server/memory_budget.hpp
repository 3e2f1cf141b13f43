// Keeps the server within --max-memory-mb. A job reserves what it will need before it starts, and
// waits its turn if that is not free. Every member is thread-safe.
//
// Each use has a share of the limit set aside, and rooms get the rest. Only `play` may also borrow
// what rooms are not using: loading a room is itself `play`, and so waits for that to come back. A
// job that is larger than its whole share runs alone in it.
#pragma once

#include <array>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <stop_token>

#include "server/limits.hpp"

namespace sandlot {

enum class MemoryUse : uint8_t { play, saving, exports };

// The most memory that a job holds at once, the world that it leaves behind included.
struct Footprint {
  int64_t bytes_per_cell = 0;
  int64_t other_bytes = 0;

  constexpr int64_t bytes_for(Size world) const {
    return bytes_per_cell * world.width * world.height + other_bytes;
  }
};

// A world is about 11 bytes a cell, with its simulation 15, as a lit picture 30 and encoded up
// to 7.
inline constexpr Footprint room_at_rest{15};
inline constexpr Footprint room_loading{30};
inline constexpr Footprint world_as_picture{42};
inline constexpr Footprint world_as_file{26};
// A simulation, the snapshot that is taken of it, and the room or work that is made of that.
inline constexpr Footprint world_replayed{39};
inline constexpr Footprint world_filmed{48, int64_t{max_film_bytes} + megabytes(12)};
// A keyframe and a thumbnail, and the same with the copy of the world that they are made from.
inline constexpr Footprint world_encoded{31};
inline constexpr Footprint world_copied_and_encoded{42};
// It may hold a world of any size, whatever the room's.
inline constexpr Footprint world_uploaded{0, megabytes(88)};

class MemoryBudget {
  struct Pool;

 public:
  // The memory is reserved for as long as this lives.
  class Reservation {
   public:
    Reservation(MemoryBudget& budget, Pool& pool, int64_t bytes)
        : budget_(budget), pool_(pool), bytes_(bytes) {}
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;
    ~Reservation() { shrink_to(0); }

    void shrink_to(int64_t bytes);

   private:
    MemoryBudget& budget_;
    Pool& pool_;
    int64_t bytes_;
  };

  // `measure` tells how much the process holds. Until this is called there is no limit.
  void set_limit(int64_t bytes, std::function<int64_t()> measure);

  // Waits until the memory is free, and those who asked before have had theirs. Throws a Refusal as
  // soon as the job is `abandoned`. The caller must hold no other reservation for this use, and no
  // lock that the holder of one may want.
  std::shared_ptr<Reservation> reserve(MemoryUse use, int64_t bytes,
                                       const std::stop_token& abandoned = {});
  // Null unless the memory is free now.
  std::shared_ptr<Reservation> try_reserve(MemoryUse use, int64_t bytes);
  // How many are waiting in reserve().
  size_t waiting() const;

  bool has_space_for_room();
  // Whether rooms have grown into what is set aside for jobs.
  bool is_overdrawn();
  // Says that a room has come, or with a negative number that it has gone.
  void count_room(int64_t bytes);

 private:
  struct Waiter {
    int64_t bytes;
    bool granted = false;
  };
  struct Pool {
    int64_t reserved = 0;
    std::list<Waiter*> waiters;
  };

  Pool& pool_for(MemoryUse use) { return pools_[static_cast<size_t>(use)]; }
  int64_t share() const;
  // What the rooms may still take before they reach the shares.
  int64_t spare();
  // How much may be reserved for a use just now.
  int64_t most_for(MemoryUse use);
  void grant_what_fits();

  mutable std::mutex mutex_;
  std::condition_variable_any granted_;
  std::function<int64_t()> measure_ = [] { return int64_t{0}; };
  int64_t limit_ = INT64_MAX / 2;
  int64_t standing_ = 0;       // what the process holds apart from the jobs under way
  std::array<Pool, 3> pools_;  // by MemoryUse
};

using Reservation = std::shared_ptr<MemoryBudget::Reservation>;

// There is one for the process, since that is what has a resident size.
MemoryBudget& process_memory();

}  // namespace sandlot
