// Who a command is from.
#pragma once

#include <cstdint>

namespace sandlot {

// A seat in one room, for as long as the room is loaded.
enum class PlayerId : uint16_t {};
inline constexpr int max_player_id = 4095;
// No seat has this id. It is on what the room does of itself, such as what a vote has decided.
inline constexpr PlayerId the_room{max_player_id};

template <class Stream>
void transfer(Stream& s, PlayerId& player) {
  s.integer("the player", player, 0, max_player_id);
}

// A player's number in one room, for good. 0 is nobody.
enum class Author : uint32_t {};

}  // namespace sandlot
