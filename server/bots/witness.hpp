// The one world that a process's bots share. It follows one bot's messages, and every bot checks
// the checksums that it is sent against it.
#pragma once

#include <map>
#include <optional>

#include "common/replica/replica.hpp"

namespace sandlot {

class Witness {
 public:
  // Returns what was wrong with the message, if anything.
  [[nodiscard]] std::string follow(const ServerMessage& message);
  // A bot was told that the world at `tick` has this checksum. Whichever comes first, the claim or
  // the world, waits for the other. A frame of cells, such as ends every catch-up, has the checksum
  // of the cells alone, so one tick may have a different one for each kind of frame.
  void claim(Tick tick, Feed kind, Checksum checksum);

  int64_t agreed() const { return agreed_; }
  int64_t disagreed() const { return disagreed_; }
  std::optional<Checksum> checksum();

 private:
  struct Moment {
    std::optional<Checksum> ours;
    std::vector<Checksum> claims;
  };

  void know(Tick tick, Feed kind, Checksum ours);
  void compare(Moment& moment);

  Welcome welcome_;
  std::optional<Replica> replica_;
  std::map<std::pair<Tick, Feed>, Moment> moments_;
  int64_t agreed_ = 0;
  int64_t disagreed_ = 0;
};

}  // namespace sandlot
