// Makes cells: with a shade, and the temperature and life that their material starts with.
#pragma once

#include "common/base/chance.hpp"
#include "common/state/cell.hpp"

namespace sandlot {

// A material with a lifetime counts its life down from about here.
inline constexpr int full_life = 31;

// The heat pass loses track of a moving cell at just the room's temperature, so one that cannot
// rest there starts one unit above it.
inline Heat heat_for(const Ruleset& rules, Material material, Heat heat) {
  return heat == 0 && rules.sets().unstable.contains(material) ? Heat{1} : heat;
}

// A cell that a rule makes.
Cell new_cell(const Ruleset& rules, Material material, Luck& luck);

// A cell that a brush or a scene makes at `place`. A solid's shades form a pattern that is fixed to
// the world; a powder's drift with `tick`, so that a pile shows its layers.
Cell painted_cell(const Ruleset& rules, Material material, Point place, int64_t tick, Luck& luck);

}  // namespace sandlot
