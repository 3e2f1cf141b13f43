#include "common/state/characters.hpp"

namespace sandlot {

template <class Stream>
static void transfer(Stream& s, Character& c) {
  transfer(s, c.player);
  s.integer("a colour", c.colour, 0, 0xffffff);
  transfer_place(s, c.home);
  transfer_place(s, c.at, parts_per_cell);
  for (int* speed : {&c.velocity.x, &c.velocity.y, &c.carried})
    s.integer("a character's speed", *speed, -max_character_speed, max_character_speed);
  s.integer("the buttons", c.buttons, 0, all_buttons);
  s.integer("a stance", c.stance, 0, static_cast<int>(Stance::out));
  for (bool* flag : {&c.faces_left, &c.rides, &c.on_toggle, &c.is_still})
    transfer_flag(s, "a character's flag", *flag);
  s.integer("the goals reached", c.reached, 0, UINT8_MAX);
  s.integer("a character's load", c.load, 0, max_material_ids - 1);
  for (int* count :
       {&c.load_cells, &c.health, &c.breath, &c.jet, &c.jump_wanted, &c.grace, &c.sore, &c.effort})
    s.integer("a character's count", *count, 0, tank_cells);
}

const Character* Characters::of(PlayerId player) const {
  const auto found = std::find_if(all_.begin(), all_.end(),
                                  [&](const Character& c) { return c.player == player; });
  return found != all_.end() ? &*found : nullptr;
}

bool Characters::asleep() const {
  return std::all_of(all_.begin(), all_.end(), [](const Character& c) { return c.is_still; });
}

Checksum Characters::checksum() const {
  if (all_.empty()) return 0;
  Writer out;
  Characters(*this).transfer(out);
  return hash_bytes(out.take());
}

template <class Stream>
void Characters::transfer(Stream& s) {
  int version = 1;
  s.integer("the characters' version", version, 1, 1);
  transfer_list(s, "the number of characters", all_, max_characters);
}
template void Characters::transfer(Writer&);
template void Characters::transfer(Reader&);

}  // namespace sandlot
