// The players' figures in the world. A part of a simulation's state.
#pragma once

#include <vector>

#include "common/base/geometry.hpp"
#include "common/base/hash.hpp"
#include "common/base/wire.hpp"
#include "common/rules/spec.hpp"
#include "common/state/player_id.hpp"

namespace sandlot {

inline constexpr size_t max_characters = 128;
inline constexpr int character_height = 9;
// A character's place and speed are in fixed point, with this many parts to a cell.
inline constexpr int parts_per_cell = 256;
inline constexpr int max_character_speed = 8 * parts_per_cell;
inline constexpr int full_health = 100;
inline constexpr int full_breath = 420;  // in ticks
inline constexpr int full_jet = 28;      // likewise
inline constexpr int tank_cells = 600;

// A bit for each way that a player is steering. Up also jumps, and works the jet.
using Buttons = uint8_t;
inline constexpr Buttons go_left = 1;
inline constexpr Buttons go_right = 2;
inline constexpr Buttons go_up = 4;
inline constexpr Buttons go_down = 8;
inline constexpr Buttons all_buttons = 15;

enum class Stance : uint8_t { stand, run, leap, fall, jet, climb, swim, out };

constexpr Point in_parts(Point cell) { return {cell.x * parts_per_cell, cell.y * parts_per_cell}; }
constexpr int cell_nearest(int parts) { return (parts + parts_per_cell / 2) >> 8; }
// The cells of a character whose feet are at a cell.
constexpr Rect box_on(Point feet) {
  return {feet.x - 1, feet.y - character_height + 1, feet.x + 2, feet.y + 1};
}

struct Character {
  PlayerId player{};
  uint32_t colour = 0;  // 0xRRGGBB
  Point home{};         // the cell that it comes back to
  Point at{};           // of its feet, in parts
  Point velocity{};     // in parts a tick, on top of `carried`
  int carried = 0;      // the rightward speed of what it last stood on
  Buttons buttons = 0;
  Stance stance = Stance::fall;
  bool faces_left = false;
  bool rides = false;      // it stands on a piece that is moving
  bool on_toggle = false;  // so it has flipped that already
  bool is_still = false;   // the last tick left it as it was
  uint8_t reached = 0;     // a bit for each goal of a course
  Material load = Material::empty;
  int load_cells = 0;
  int health = full_health;
  int breath = full_breath;
  int jet = full_jet;
  // These count ticks down.
  int jump_wanted = 0;  // a press waits so long for the ground
  int grace = 0;        // and the ground so long for a press
  int sore = 0;         // until it begins to heal, or if it is out, until it is back
  int effort = 0;       // counts up, while it forces its way through powder

  Point feet() const { return {cell_nearest(at.x), cell_nearest(at.y)}; }
  Point chest() const { return feet() - Point{0, character_height / 2 + 1}; }
  Rect box() const { return box_on(feet()); }
  bool holds(Buttons button) const { return (buttons & button) != 0; }
  // -1, 0 or 1.
  int way() const { return int{holds(go_right)} - int{holds(go_left)}; }

  friend bool operator==(const Character&, const Character&) = default;
};

template <class Stream>
void transfer_place(Stream& s, Point& p, int parts = 1) {
  for (int* along : {&p.x, &p.y}) s.integer("a place", *along, 0, int64_t{max_world_side} * parts);
}

class Characters {
 public:
  // In the order in which they came.
  std::vector<Character>& all() { return all_; }
  const std::vector<Character>& all() const { return all_; }
  // Null if the player has none.
  const Character* of(PlayerId player) const;
  Character* of(PlayerId player) { return const_cast<Character*>(std::as_const(*this).of(player)); }

  static constexpr std::string_view name = "characters";
  void copy_from(const Characters& source) { all_ = source.all_; }
  template <class Stream>
  void mirror(Stream& s) {
    s.copy(all_);
  }
  bool asleep() const;
  void clear() { all_.clear(); }
  Checksum checksum() const;
  template <class Stream>
  void transfer(Stream& s);

 private:
  std::vector<Character> all_;
};

}  // namespace sandlot
