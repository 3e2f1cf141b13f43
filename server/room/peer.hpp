// The far end of a connection, as a room sees it: a WebSocket, or a simulated link in a test.
#pragma once

#include <atomic>
#include <string>

#include "server/room/packet.hpp"

namespace sandlot {

// A peer never waits, and never calls back into the room.
class Peer {
 public:
  virtual ~Peer() = default;
  virtual void send(SharedPacket packet) = 0;
  virtual void close(CloseCode code, std::string reason) = 0;

  // Orders peers by age. An order by address would differ between two runs of one simulation.
  struct Older {
    bool operator()(const Peer* a, const Peer* b) const { return a->number_ < b->number_; }
  };

 private:
  static inline std::atomic<uint64_t> made_;
  uint64_t number_ = made_++;
};

}  // namespace sandlot
