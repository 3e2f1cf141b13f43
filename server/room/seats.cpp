#include "server/room/seats.hpp"

#include <algorithm>

namespace sandlot {

namespace {

// Those who are away are a cost in every tick, so only so many of their seats are kept.
constexpr size_t max_seats_of_the_absent = 512;

size_t paste_bytes_of(const Command& command) {
  if (const auto* piece = std::get_if<PastePiece>(&command)) return piece->runs.size();
  const auto* paste = std::get_if<Paste>(&command);
  return paste != nullptr ? paste->delta.size() : 0;
}

}  // namespace

Seat::Seat(PlayerId player, const SeatKey& seat_key, const Limits& limits, Micros now)
    : id(player),
      key(seat_key),
      here_since(now),
      commands(limits.command_rate()),
      cells(limits.cell_rate()),
      chat(limits.chat_rate()) {}

void Seat::send(ServerMessage message) const {
  if (peer != nullptr) peer->send(make_packet(std::move(message)));
}

bool Seat::queue(Input input, Tick now) {
  if (inputs.size() >= max_queued_inputs || paste_bytes_queued > max_queued_paste_bytes) {
    return false;
  }
  paste_bytes_queued += paste_bytes_of(input.command);
  input.tick = std::clamp(input.tick, now, now + max_stamp_ahead_ticks);
  inputs.push_back(std::move(input));
  ++inputs_received;
  return true;
}

Command Seat::take_input() {
  Command command = std::move(inputs.front().command);
  inputs.pop_front();
  paste_bytes_queued -= paste_bytes_of(command);
  return command;
}

void Seat::drop_inputs() {
  inputs_received = inputs_applied();
  inputs.clear();
  paste_bytes_queued = 0;
}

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

Seat& Seats::add(const SeatKey& key, const Limits& limits, Micros now) {
  for (Micros kept = seat_kept_us;; kept = kept / 2 - 1) {
    std::erase_if(seats_, [&](const auto& entry) {
      return entry.second.peer == nullptr && now - entry.second.heard_at > kept;
    });
    if (seats_.size() - present() <= max_seats_of_the_absent) break;
  }
  int number = 0;
  while (seats_.contains(static_cast<PlayerId>(number))) ++number;
  const auto id = static_cast<PlayerId>(number);
  return seats_.try_emplace(id, id, key, limits, now).first->second;
}

int Seats::present() const {
  return static_cast<int>(std::count_if(seats_.begin(), seats_.end(), [](const auto& entry) {
    return entry.second.peer != nullptr;
  }));
}

std::optional<Tick> Seats::first_input_tick() const {
  if (!room_commands.empty()) return 0;
  std::optional<Tick> first;
  for (const auto& [id, seat] : seats_) {
    if (!seat.inputs.empty() && (!first || seat.inputs.front().tick < *first)) {
      first = seat.inputs.front().tick;
    }
  }
  return first;
}

Roster Seats::roster() const {
  Roster roster;
  for (const auto& [id, seat] : seats_) {
    if (seat.peer != nullptr) roster.entries.push_back({id, seat.profile});
  }
  return roster;
}

Identities Seats::identities() const {
  Identities identities;
  for (const auto& [id, seat] : seats_) {
    if (seat.peer != nullptr) identities.entries.push_back({id, seat.person});
  }
  return identities;
}

Cursors Seats::all_cursors() const {
  Cursors cursors;
  for (const auto& [id, seat] : seats_) {
    if (seat.peer != nullptr) cursors.entries.push_back({id, seat.hover});
  }
  return cursors;
}

Cursors Seats::take_unsent_cursors(size_t most) {
  Cursors cursors;
  auto next = seats_.upper_bound(cursor_turn_);
  for (size_t i = 0; i < seats_.size() && cursors.entries.size() < most; ++i) {
    if (next == seats_.end()) next = seats_.begin();
    Seat& seat = (next++)->second;
    cursor_turn_ = seat.id;
    if (std::exchange(seat.hover_unsent, false)) cursors.entries.push_back({seat.id, seat.hover});
  }
  return cursors;
}

}  // namespace sandlot
