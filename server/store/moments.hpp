// Works out moments of rooms' histories, and keeps the last few, since a class that forks one
// moment asks for it thirty times. Every member is thread-safe.
#pragma once

#include <list>
#include <stop_token>

#include "common/history/tagged_simulation.hpp"
#include "server/store/store.hpp"

namespace sandlot {

class Moments {
 public:
  explicit Moments(Store& store) : store_(store) {}

  // The room `ticks` after a checkpoint, or as near as its journal goes. Throws a Refusal if the
  // checkpoint is gone or damaged, or as soon as the answer is `abandoned`.
  std::shared_ptr<const TaggedSimulation> at(const std::string& room, int64_t checkpoint,
                                             int64_t ticks, const std::stop_token& abandoned = {});
  // Frees the moments that nobody has asked for lately.
  void forget_old();

 private:
  struct Key {
    std::string room;
    // It has the time and a checksum, so a room that is made anew under an old name has others.
    Bytes header;
    int64_t checkpoint;
    int64_t ticks;
    size_t pages;  // 0 unless the moment is the end of the journal
    bool operator==(const Key&) const = default;
  };
  struct Kept {
    Key key;
    std::shared_ptr<const TaggedSimulation> moment;
    Micros asked_at;
  };

  std::shared_ptr<const TaggedSimulation> recall(const Key& key);
  int64_t cells() const;

  Store& store_;
  std::mutex mutex_;
  std::list<Kept> kept_;  // the one asked for last comes first
};

}  // namespace sandlot
