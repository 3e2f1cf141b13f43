// What an undo or a redo has to do with characters. Their bodies are in nothing's way. If the step
// sucked or squirted, the player's tank loses what the world gains and gains what it loses.
#pragma once

#include "common/engine/simulation.hpp"
#include "common/history/edit.hpp"

namespace sandlot {

class CharacterUndo {
 public:
  // Make it before the undo. It takes the bodies out of the world.
  CharacterUndo(Simulation& simulation, PlayerId player);

  // Puts them back, but for the cells that have changed. Returns whether the tank has.
  bool finish(const Changes& changed);

 private:
  Simulation& simulation_;
  Character* own_;
  Census before_;
  std::vector<std::pair<Index, Cell>> bodies_;
};

}  // namespace sandlot
