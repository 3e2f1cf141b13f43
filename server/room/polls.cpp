#include "server/room/polls.hpp"

#include <algorithm>

#include "common/rules/versions.hpp"

namespace sandlot {

bool Polls::propose(const Visitor& proposer, const Profile& profile, Proposal proposal) {
  const Micros now = now_();
  Vote vote(voters(), now);
  vote.cast(proposer.player, true);
  if (vote.outcome(now) == Outcome::passed) {
    proposal.carry_out(false);
    return true;
  }
  if (open_) throw Refusal{Refusal::conflict, "another vote is under way"};
  std::erase_if(may_propose_at_, [&](const auto& entry) { return entry.second <= now; });
  if (may_propose_at_.contains(proposer.address)) {
    throw Refusal{Refusal::too_fast, "the last vote was lost; wait a moment before asking again"};
  }
  open_ = {std::move(vote),
           {.id = ++last_poll_id_, .motion = proposal.motion, .proposer = profile},
           proposal.details,
           proposer.address,
           std::move(proposal.carry_out)};
  broadcast_poll(now);
  return false;
}

std::vector<Voter> Polls::voters() const {
  // A player who has loaded the page again has left a seat behind, which shows when they came.
  std::map<Fingerprint, Micros> since;
  for (const auto& [id, seat] : seats_) {
    Micros& first = since.try_emplace(seat.visitor.player, seat.here_since).first->second;
    first = std::min(first, seat.here_since);
  }
  std::vector<Voter> voters;
  for (const auto& [id, seat] : seats_) {
    if (seat.peer == nullptr || !seat.permissions.may_draw || seat.visitor.is_screen) continue;
    if (const auto first = since.extract(seat.visitor.player)) {
      voters.push_back({seat.visitor.player, seat.visitor.address, first.mapped()});
    }
  }
  return voters;
}

void Polls::cast(const Seat& seat, const Ballot& ballot) {
  if (!open_ || open_->poll.id != ballot.poll || !open_->vote.may_vote(seat.visitor.player)) return;
  open_->vote.cast(seat.visitor.player, ballot.yes);
  // If this ballot has decided the vote, the next update tells everyone.
  const Micros now = now_();
  if (open_->vote.outcome(now) == Outcome::open) broadcast_poll(now);
}

std::optional<Micros> Polls::update(Micros now) {
  if (!open_) return std::nullopt;
  const Outcome outcome = open_->vote.outcome(now);
  if (outcome == Outcome::open) return open_->vote.ends_at();
  const OpenVote ended = *open_;
  broadcast_poll(now);
  open_.reset();
  if (outcome == Outcome::failed) {
    may_propose_at_[ended.proposer_address] = now + lost_vote_wait_us;
    return std::nullopt;
  }
  try {
    ended.carry_out(true);
  } catch (const Refusal& refusal) {
    for (auto& [id, seat] : seats_) connections_.send_refusal(seat, refusal);
  }
  return std::nullopt;
}

void Polls::send_poll(const Seat& seat, Micros now) const {
  if (!open_ || seat.peer == nullptr) return;
  const Vote& vote = open_->vote;
  PollDetails details = open_->details;
  details.yes = vote.heads(true);
  details.no = vote.heads(false);
  details.lost_by = vote.lost_by(now);
  seat.send(details);
  Poll poll = open_->poll;
  poll.outcome = vote.outcome(now);
  poll.left_us = std::max<Micros>(vote.ends_at() - now, 0);
  poll.yes_percent = vote.percent(true);
  poll.no_percent = vote.percent(false);
  poll.may_vote = vote.may_vote(seat.visitor.player);
  seat.send(std::move(poll));
}

void Polls::broadcast_poll(Micros now) const {
  for (const auto& [id, seat] : seats_) send_poll(seat, now);
}

}  // namespace sandlot
