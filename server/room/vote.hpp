// A quick vote among those who are in a room when it starts.
//
// A player who has been there a while has a vote, and so has whoever has been there longest. All
// newer arrivals share one between them, so opening tabs gains nothing. A tie fails.
#pragma once

#include <map>
#include <optional>

#include "server/access/secrets.hpp"
#include "server/limits.hpp"

namespace sandlot {

struct Voter {
  Fingerprint player;
  Fingerprint address;
  Micros here_since = 0;
};

class Vote {
 public:
  // No player may be among the voters twice.
  Vote(const std::vector<Voter>& voters, Micros now);

  bool may_vote(const Fingerprint& player) const;
  // Does nothing unless the player may vote.
  void cast(const Fingerprint& player, bool yes);

  // A vote ends as soon as the votes still out could not change it. When its time is up, it passes
  // if more are for it than against, and those for it are not all newcomers.
  Outcome outcome(Micros now) const;
  Micros ends_at() const { return ends_at_; }
  int percent(bool yes) const;
  // How many people have made that choice, or with nothing, have yet to make one.
  int heads(std::optional<bool> choice) const;
  // If it has failed, and would not have with a whole vote for everyone: whose votes were shared.
  Sharing lost_by(Micros now) const;

 private:
  struct Share {
    double weight = 0;
    bool settled = false;
    std::optional<bool> choice;
  };
  double weight_of(std::optional<bool> choice) const;

  std::map<Fingerprint, Share> shares_;
  Micros ends_at_;
};

}  // namespace sandlot
