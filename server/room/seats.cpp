#include "server/room/seats.hpp"

#include <algorithm>

namespace sandlot {

Seat* Seats::find(const SeatKey& key) {
  for (auto& [id, seat] : seats_) {
    if (seat.key == key) return &seat;
  }
  return nullptr;
}

Seat* Seats::find(PlayerId player) {
  const auto found = seats_.find(player);
  return found == seats_.end() ? nullptr : &found->second;
}

Seat& Seats::add(const SeatKey& key, Micros now) {
  static_assert(max_players_per_room < max_player_id);
  for (Micros kept = seat_kept_us;; kept = kept / 2 - 1) {
    std::erase_if(seats_, [&](const auto& entry) {
      return entry.second.peer == nullptr && now - entry.second.heard_at > kept;
    });
    if (seats_.size() <= max_player_id) break;
  }
  int id = 0;
  while (seats_.contains(static_cast<PlayerId>(id))) ++id;
  Seat& seat = seats_[static_cast<PlayerId>(id)];
  seat.id = static_cast<PlayerId>(id);
  seat.key = key;
  return seat;
}

int Seats::present() const {
  return static_cast<int>(std::count_if(seats_.begin(), seats_.end(), [](const auto& entry) {
    return entry.second.peer != nullptr;
  }));
}

bool Seats::queue(Seat& seat, Input input, Tick now) {
  if (seat.inputs.size() >= max_queued_inputs) return false;
  input.tick = std::clamp(input.tick, now, now + max_stamp_ahead_ticks);
  seat.inputs.push_back(std::move(input));
  ++seat.inputs_received;
  return true;
}

std::optional<Tick> Seats::first_stamp() const {
  std::optional<Tick> first;
  for (const auto& [id, seat] : seats_) {
    if (!seat.inputs.empty() && (!first || seat.inputs.front().tick < *first)) {
      first = seat.inputs.front().tick;
    }
  }
  return first;
}

std::vector<PlayerCommand> Seats::apply_due(Stage& stage, Micros now) {
  std::vector<PlayerCommand> applied;
  const auto apply = [&](PlayerId player, const Command& command) {
    applied.push_back({player, stage.abbreviated(player, command)});
    stage.apply(player, command);
  };
  for (auto& [id, seat] : seats_) {
    for (int i = 0; i < max_inputs_per_tick; ++i) {
      if (seat.inputs.empty() || seat.inputs.front().tick > stage.tick()) break;
      apply(id, seat.inputs.front().command);
      seat.inputs.pop_front();
    }
  }
  for (const Hand& hand : std::vector(stage.hands())) {
    const auto seat = seats_.find(hand.player);
    if (seat == seats_.end() || seat->second.peer == nullptr ||
        now - seat->second.heard_at > silent_brush_timeout_us) {
      apply(hand.player, Drop{});
    } else {
      seat->second.hover = {hand.at, hand.brush};
    }
  }
  return applied;
}

Roster Seats::roster() const {
  Roster roster;
  for (const auto& [id, seat] : seats_) {
    if (seat.peer != nullptr) roster.entries.push_back({id, seat.profile});
  }
  return roster;
}

Cursors Seats::all_cursors() const {
  Cursors cursors;
  for (const auto& [id, seat] : seats_) {
    if (seat.peer != nullptr) cursors.entries.push_back({id, seat.hover});
  }
  return cursors;
}

Cursors Seats::take_unsent_cursors() {
  Cursors cursors;
  auto next = seats_.upper_bound(cursor_turn_);
  for (size_t i = 0; i < seats_.size() && cursors.entries.size() < max_cursors_per_batch; ++i) {
    if (next == seats_.end()) next = seats_.begin();
    Seat& seat = (next++)->second;
    cursor_turn_ = seat.id;
    if (std::exchange(seat.hover_unsent, false)) cursors.entries.push_back({seat.id, seat.hover});
  }
  return cursors;
}

}  // namespace sandlot
