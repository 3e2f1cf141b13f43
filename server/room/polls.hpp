// Runs a room's votes, one at a time: asks the players, counts their ballots, and carries out a
// proposal that passes, whatever it does. Vote weighs the ballots.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "server/room/connections.hpp"
#include "server/room/vote.hpp"

namespace sandlot {

struct Proposal {
  Motion motion;  // what the ballot says
  // It is told whether others have voted for it, and may throw a Refusal.
  std::function<void(bool voted)> carry_out;
  PollDetails details{};  // of which only the climates are read
};

class Polls {
 public:
  Polls(Seats& seats, const Connections& connections, const TimeSource& now)
      : seats_(seats), connections_(connections), now_(now) {}

  // Puts a proposal to the players, with the proposer's ballot for it. Returns true if that ballot
  // decides it, and it has been carried out. Throws a Refusal if a vote is under way, or if one
  // proposed from the same address has just been lost.
  bool propose(const Visitor& proposer, const Profile& profile, Proposal proposal);
  void cast(const Seat& seat, const Ballot& ballot);
  // Ends the vote if it is decided. Returns when its time is up, if it is still open.
  std::optional<Micros> update(Micros now);
  // Drops the open vote, if there is one, and tells nobody.
  void abandon() { open_.reset(); }
  // Sends a player the state of the open vote, if there is one.
  void send_poll(const Seat& seat, Micros now) const;

 private:
  struct OpenVote {
    Vote vote;
    Poll poll;
    PollDetails details;
    Fingerprint proposer_address;
    std::function<void(bool)> carry_out;
  };

  std::vector<Voter> voters() const;
  void broadcast_poll(Micros now) const;

  Seats& seats_;
  const Connections& connections_;
  const TimeSource& now_;
  std::optional<OpenVote> open_;
  int64_t last_poll_id_ = 0;
  std::map<Fingerprint, Micros> may_propose_at_;  // by address
};

}  // namespace sandlot
