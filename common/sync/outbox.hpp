// A player's inputs, from when they are made until the room has saved them. They are pending
// until the confirmed world includes them.
//
// Inputs carry no number on the wire: both ends count them. So after a lost connection or a crash
// the room says how many it has, and the rest are sent again. They go at the pace at which they
// were made, since a brush pours for as long as it is down.
#pragma once

#include <algorithm>
#include <deque>

#include "common/protocol/messages.hpp"
#include "common/sync/limits.hpp"

namespace sandlot {

struct PendingInput : Input {
  Micros made_at = 0;
  bool drags_on = false;  // it moves a brush that the input before it left down
};

class Outbox {
 public:
  const std::deque<PendingInput>& pending() const { return pending_; }
  // How many inputs came before the first that is pending.
  int64_t applied() const { return applied_; }
  // How many that are no longer pending are kept until the room has saved them.
  size_t unsaved() const { return unsaved_.size(); }
  // The input that has so many before it, or null if that is not pending.
  const Input* find(int64_t number) const {
    const auto place = static_cast<size_t>(number - applied_);
    return place < pending_.size() ? &pending_[place] : nullptr;
  }

  // The room applies inputs in order, so no stamp is earlier than the one before it.
  void add(Tick tick, const Command& command, Micros now) {
    if (timing_ == Timing::replaying) {
      const PendingInput& last = pending_.empty() ? last_confirmed_ : pending_.back();
      const Tick in_turn = stamp_after(last, now);
      if (in_turn <= tick) timing_ = Timing::live;
      tick = std::max(tick, in_turn);
    }
    if (drafted_) {
      ++*drafted_;
      tick += draft_ahead_ticks;
    }
    if (!pending_.empty()) tick = std::max(tick, pending_.back().tick);
    const auto* stroke = std::get_if<Stroke>(&command);
    const bool was_down = std::exchange(brush_down_, stroke != nullptr);
    pending_.push_back(
        {{tick, command}, now, was_down && stroke != nullptr && stroke->from != stroke->to});
  }

  // What is added from now on is not sent. It is stamped for so far ahead that a prediction paints
  // it and does not let it move.
  void begin_draft() { drafted_ = drafted_.value_or(0); }
  // Ends the draft, and takes its commands out.
  std::vector<Command> take_draft() {
    const int64_t unsent = applied_ + std::ssize(pending_) - sent_;
    const auto first = pending_.end() - std::min<int64_t>(drafted_.value_or(0), unsent);
    drafted_.reset();
    std::vector<Command> draft;
    for (auto input = first; input != pending_.end(); ++input) draft.push_back(input->command);
    pending_.erase(first, pending_.end());
    return draft;
  }

  // `tick` is the one that an input sent now is in time for.
  template <class Send>
  void send_new(Tick tick, Send send) {
    const int64_t end = applied_ + std::ssize(pending_) - drafted_.value_or(0);
    for (; sent_ < end; ++sent_) {
      const Input& input = pending_[sent_ - applied_];
      if (timing_ == Timing::replaying && input.tick > tick + max_replay_ahead_ticks) break;
      send(input);
    }
  }

  void confirm(int64_t applied) {
    for (; applied_ < std::min(applied, sent_); ++applied_) {
      last_confirmed_ = unsaved_.emplace_back(std::move(pending_.front()));
      pending_.pop_front();
    }
    forget_saved();
  }
  // So many inputs are on the room's disk. That may be news before their frames have been applied.
  void note_saved(int64_t inputs) {
    saved_ = std::max(saved_, inputs);
    forget_saved();
  }

  // Moves the inputs on, keeping their spacing, if the first is stamped for before `tick`, which
  // the room has reached without it. Returns by how much.
  Tick postpone_to(Tick tick) {
    const Tick late = pending_.empty() ? 0 : std::max<Tick>(tick - pending_.front().tick, 0);
    for (Input& input : pending_) input.tick += late;
    return late;
  }

  // The room has kept our seat, and has had `received` inputs from it.
  void resume(int64_t received) {
    // The room counts those that discard() has forgotten.
    if (std::exchange(discarded_, false)) applied_ = sent_ = received;
    sent_ = std::clamp(received, applied_, sent_);
    timing_ = Timing::interrupted;
  }

  enum class Doubt : uint8_t { none, drawn_again, given_up };
  // The room has been loaded again or has given up our seat, and has `received` of our inputs. The
  // rest are sent again.
  //
  // A count below what was saved is from a room that has forgotten us, and may or may not have the
  // rest. Then drawing is sent again, at the risk of a moment's worth too much, and what would do
  // harm if it were done twice is given up. Returns the worse of those that it did.
  Doubt start_again(int64_t received, Micros now);

  // Call it whenever the client is in the room. If it has just come back, what it has yet to send
  // is stamped anew, from `tick` on.
  void restamp_if_interrupted(Tick tick) {
    if (timing_ != Timing::interrupted) return;
    const auto first = static_cast<size_t>(sent_ - applied_);
    timing_ = first < pending_.size() ? Timing::replaying : Timing::live;
    for (size_t i = first; i < pending_.size(); ++i) {
      pending_[i].tick = i > first ? stamp_after(pending_[i - 1], pending_[i].made_at)
                                   : std::max(tick, i > 0 ? pending_[i - 1].tick : 0);
    }
  }

  // The room has turned us away, so nothing that is pending will be applied.
  void discard() {
    pending_.clear();
    unsaved_.clear();
    if (drafted_) drafted_ = 0;
    saved_ = sent_ = applied_;
    discarded_ = true;
  }

  // The room has gone under other rules.
  void translate(const MaterialMap& map) {
    for (auto* inputs : {&unsaved_, &pending_}) {
      for (Input& input : *inputs) input.command = translated(std::move(input.command), map);
    }
  }

 private:
  enum class Timing : uint8_t {
    live,
    interrupted,  // the stamps are from a connection that has ended
    replaying,    // the stamps are later than the inputs were made, until the player rests
  };

  // The stamp that keeps an input's distance from the one before. A rest with the brush up is cut
  // short, which is how a replay catches up.
  static Tick stamp_after(const PendingInput& before, Micros made_at) {
    const Micros longest = traits_of(before.command).hold == Hold::begun ? max_offline_drawing_us
                                                                         : max_replayed_rest_us;
    const Tick apart = made_at / normal_tick_us - before.made_at / normal_tick_us;
    return before.tick + std::min(apart, longest / normal_tick_us);
  }

  int64_t first_kept() const { return applied_ - std::ssize(unsaved_); }
  void forget_saved() {
    while (!unsaved_.empty() && (first_kept() < saved_ || unsaved_.size() > max_unsaved_inputs))
      unsaved_.pop_front();
  }

  std::deque<PendingInput> unsaved_;  // those that come just before the pending ones
  std::deque<PendingInput> pending_;
  PendingInput last_confirmed_;
  Timing timing_ = Timing::live;
  int64_t saved_ = 0;
  int64_t applied_ = 0;
  int64_t sent_ = 0;
  bool discarded_ = false;
  bool brush_down_ = false;     // whether the last input was a stroke
  std::optional<int> drafted_;  // how many of the last inputs are a draft, while there is one
};

}  // namespace sandlot
