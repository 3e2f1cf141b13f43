// Chooses the characters that go with a frame of cells, for one reader. Their own always does. A
// client runs each of the others on by itself, so it is told of one only when its buttons change,
// and a few times a second.
#pragma once

#include <map>

#include "common/engine/simulation.hpp"

namespace sandlot {

class CharacterNews {
 public:
  Characters take(const Simulation& simulation, PlayerId reader, Rect view) {
    // No frame may follow, so this one has everyone.
    if (simulation.resting()) return simulation.characters();
    Characters news;
    for (const Character& character : simulation.characters().all()) {
      auto& [tick, buttons] = told_[character.player];
      const bool is_due = buttons != character.buttons || simulation.tick() - tick >= ticks_between;
      if (character.player != reader && !(is_due && view.grown(margin).contains(character.feet())))
        continue;
      tick = simulation.tick();
      buttons = character.buttons;
      news.all().push_back(character);
    }
    return news;
  }

 private:
  static constexpr Tick ticks_between = 24;
  static constexpr int margin = 32;  // in cells, so that one who runs into view is there already

  std::map<PlayerId, std::pair<Tick, Buttons>> told_;
};

}  // namespace sandlot
