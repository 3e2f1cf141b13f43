#include "server/room/vote.hpp"

#include <algorithm>
#include <cmath>

namespace sandlot {
namespace {

// Less than any voter's share weighs, and more than the rounding error in a sum of shares.
constexpr double margin = 1e-6;

}  // namespace

Vote::Vote(const std::vector<Voter>& voters, Micros now) : ends_at_(now + vote_us) {
  const auto eldest =
      std::min_element(voters.begin(), voters.end(),
                       [](const auto& a, const auto& b) { return a.here_since < b.here_since; });
  const auto is_settled = [&](const Voter& voter) {
    return &voter == &*eldest || now - voter.here_since >= settled_after_us;
  };
  std::map<Fingerprint, double> settled_at;
  double newcomers = 0;
  for (const Voter& voter : voters) ++(is_settled(voter) ? settled_at[voter.address] : newcomers);
  for (const Voter& voter : voters) {
    const bool settled = is_settled(voter);
    const double weight =
        settled ? std::min(1.0, max_votes_per_address / settled_at[voter.address]) : 1 / newcomers;
    shares_[voter.player] = {weight, settled, std::nullopt};
  }
}

bool Vote::may_vote(const Fingerprint& player) const {
  const auto share = shares_.find(player);
  return share != shares_.end() && !share->second.choice;
}

void Vote::cast(const Fingerprint& player, bool yes) {
  if (may_vote(player)) shares_[player].choice = yes;
}

double Vote::weight_of(std::optional<bool> choice) const {
  double weight = 0;
  for (const auto& [player, share] : shares_) {
    weight += share.choice == choice ? share.weight : 0;
  }
  return weight;
}

Outcome Vote::outcome(Micros now) const {
  const double lead = weight_of(true) - weight_of(false);
  const double out = weight_of(std::nullopt);
  if (shares_.empty() || lead - out > margin) return Outcome::passed;
  if (lead + out < margin) return Outcome::failed;
  if (now < ends_at_) return Outcome::open;
  const bool backed = std::any_of(shares_.begin(), shares_.end(), [](const auto& entry) {
    return entry.second.settled && entry.second.choice.value_or(false);
  });
  return backed && lead > margin ? Outcome::passed : Outcome::failed;
}

int Vote::heads(std::optional<bool> choice) const {
  return static_cast<int>(std::count_if(shares_.begin(), shares_.end(), [&](const auto& entry) {
    return entry.second.choice == choice;
  }));
}

Sharing Vote::lost_by(Micros now) const {
  const auto is_hope = [&](const Share& share) { return share.choice.value_or(now < ends_at_); };
  const int hopes = heads(true) + (now < ends_at_ ? heads(std::nullopt) : 0);
  if (outcome(now) != Outcome::failed || hopes <= heads(false)) return Sharing::none;
  const bool crowded = std::any_of(shares_.begin(), shares_.end(), [&](const auto& entry) {
    return is_hope(entry.second) && entry.second.settled && entry.second.weight < 1;
  });
  return crowded ? Sharing::within_address : Sharing::among_newcomers;
}

int Vote::percent(bool yes) const {
  const double all = weight_of(true) + weight_of(false) + weight_of(std::nullopt);
  return static_cast<int>(std::lround(100 * weight_of(yes) / std::max(all, margin)));
}

}  // namespace sandlot
