// The open connections of one room: what is said to all of them, and every way in which one ends.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "server/refusal.hpp"
#include "server/room/feeds.hpp"
#include "server/room/room_options.hpp"

namespace sandlot {

class Connections {
 public:
  struct Connection {
    std::shared_ptr<Peer> peer;
    std::string address;
    Micros opened_at = 0;
    TokenBucket messages;
    std::string credentials{};
    Seat* seat = nullptr;  // null until its hello
  };
  struct Shutdown {
    CloseCode code;
    std::string reason;
  };

  Connections(Feeds& feeds, const RoomOptions& options, const TimeSource& now, uint64_t epoch)
      : feeds_(feeds), options_(options), now_(now), epoch_(epoch) {}

  // Closes the peer at once if the room has been shut.
  void add(std::shared_ptr<Peer> peer, std::string address);
  // Null if the peer's connection has ended.
  Connection* find(const Peer& peer);
  bool empty() const { return connections_.empty(); }
  bool is_crowded() const { return connections_.size() > crowd_players; }

  // Forgets a connection that has ended, and tells the others. Its seat stays, for a return.
  void remove(Peer& peer);
  // Ends a connection from this side, and removes it.
  void close(Peer& peer, CloseCode code, std::string reason);
  // Closes those that have stopped acknowledging frames, or have taken too long to say hello.
  void close_stalled(Micros now);
  // Closes every connection, so that each client comes back and takes the room for a new one.
  void start_epoch(const std::string& reason);
  uint64_t epoch() const { return epoch_; }
  // Closes every connection, and each that comes later.
  void shut(CloseCode code, const std::string& reason);
  // Nothing until the room has been shut.
  const std::optional<Shutdown>& shutdown() const { return shutdown_; }

  // Sends to everyone who has said hello.
  void broadcast(const SharedPacket& packet) const;
  // Tells everyone that a player has come or been renamed. In a crowd, that may wait.
  void announce(const Seat& seat);
  // Sends the announcements that are due. Returns when to call again, if some are still waiting.
  std::optional<Micros> send_announcements(Micros now);
  // Counts a refusal and tells the player of it, unless they have just been told the same thing.
  void send_refusal(Seat& seat, const Refusal& refusal) const;

 private:
  void close_all(CloseCode code, const std::string& reason);

  Feeds& feeds_;
  const RoomOptions& options_;
  const TimeSource& now_;
  uint64_t epoch_;
  std::map<const Peer*, Connection, Peer::Older> connections_;
  std::optional<Shutdown> shutdown_;
  // Nothing stands for a player who has left.
  std::map<PlayerId, std::optional<std::pair<PersonId, Profile>>> unannounced_;
  Micros announcements_due_ = 0;
};

}  // namespace sandlot
