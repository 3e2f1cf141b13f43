// One tick of one character. It only reads the world, so a client can run a character on ahead of a
// world that it cannot afford to.
#pragma once

#include "common/characters/ground.hpp"
#include "common/passes/forces/pull.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

struct Environment {
  const World& world;
  const Air& air;
  const Flow& flow;
  const Pieces& pieces;
  const Climate& climate;
  std::vector<Attractor> attractors;
  bool allows_jet = true;
  // In a run, a character that came back anywhere else would have a short cut.
  bool keeps_homes = false;
  // The cells are not being stepped, so a piece carries its rider nowhere.
  bool is_frozen = false;
};

// The player has changed what they hold.
void set_buttons(Character& character, Buttons buttons);
// Puts it at its home, or as near as it fits and is safe, whole and empty-handed. If it fits
// nowhere it is out until it does.
void bring_back(Character& character, const Environment& environment);
void hurt(Character& character, int harm, const Climate& climate);
// Returns what it touched before it moved.
Contacts move_character(Character& character, const Environment& environment);

}  // namespace sandlot
