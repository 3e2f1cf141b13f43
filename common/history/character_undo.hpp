// What an undo has to do with characters. Their bodies are in nothing's way, and what it gives back
// to the world comes out of its player's tank, so that carrying makes no matter.
#pragma once

#include "common/engine/simulation.hpp"

namespace sandlot {

class CharacterUndo {
 public:
  // Make it before the undo. It takes the bodies out of the world.
  CharacterUndo(Simulation& simulation, PlayerId player);

  // Puts them back, but for the `changed` cells. Returns whether the tank has changed.
  bool finish(const Bitmap& changed);

 private:
  Simulation& simulation_;
  Character* own_;
  int load_in_world_;
  std::vector<std::pair<Index, Cell>> bodies_;
};

}  // namespace sandlot
