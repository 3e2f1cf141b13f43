// What one cell holds.
#pragma once

#include <algorithm>
#include <cstdint>

#include "common/rules/material_map.hpp"

namespace sandlot {

inline constexpr int shades = 16;

// Speeds count in 0.4 cells a tick, which is what gravity adds each tick.
inline constexpr int max_speed = 20;
inline constexpr int max_cells_per_tick = 8;

// The part of a cell that only scalar rules read. It is kept as one word, so it moves in one.
struct alignas(4) State {
  uint8_t shade = 0;
  int8_t fall = 0;   // downward speed; negative is upward
  int8_t drift = 0;  // rightward speed
  uint8_t life = 0;  // a counter whose meaning is the material's own

  constexpr uint32_t word() const { return __builtin_bit_cast(uint32_t, *this); }
  constexpr bool moving() const;
  // Going anywhere but straight down.
  constexpr bool flying() const;

  // This state, going down at `speed`, which is not negative.
  constexpr State falling_at(int speed) const {
    const uint32_t rest = word() & ~State{.fall = -1}.word();
    return __builtin_bit_cast(State, rest | speed * State{.fall = 1}.word());
  }

  constexpr State at_speeds(int rightward, int downward) const {
    const auto limited = [](int speed) {
      return static_cast<int8_t>(std::clamp(speed, -max_speed, max_speed));
    };
    return {shade, limited(downward), limited(rightward), life};
  }

  friend constexpr bool operator==(State, State) = default;
};

inline constexpr State moving_bits{.fall = -1, .drift = -1};
inline constexpr State flying_bits{.fall = INT8_MIN, .drift = -1};
constexpr bool State::moving() const { return (word() & moving_bits.word()) != 0; }
constexpr bool State::flying() const { return (word() & flying_bits.word()) != 0; }

constexpr int8_t clamp_speed(int speed) {
  return static_cast<int8_t>(std::clamp(speed, -max_speed, max_speed));
}

struct Cell {
  Material material = Material::empty;
  State state{};
  Heat heat = 0;

  friend constexpr bool operator==(const Cell&, const Cell&) = default;
};

// A cell of another list of materials, in our ids. That includes the id that a cloner remembers.
inline Cell translated(Cell cell, const MaterialMap& map) {
  cell.material = map.ours(cell.material);
  if (cell.material == Material::empty) cell.state = {};
  const Material poured = material_with_id(cell.state.life);
  if (learns_a_material(map.rules().spec(cell.material).behaviour) && map.knows(poured)) {
    cell.state.life = static_cast<uint8_t>(map.ours(poured));
  }
  return cell;
}

// The number of the stroke that made a cell, or 0 for none. An empty cell's tag means nothing.
using Tag = uint32_t;

}  // namespace sandlot
