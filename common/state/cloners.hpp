// The material that a cloner has learnt. Whatever checks a cell's material must check this too,
// since a copy of the cloner can make it.
#pragma once

#include "common/state/world.hpp"

namespace sandlot {

// Empty unless the cell is a cloner that has learnt something.
inline Material material_poured_by(const Ruleset& rules, const Cell& cell) {
  const bool learnt = rules.spec(cell.material).behaviour == Behaviour::cloner &&
                      cell.state.life < rules.material_count();
  return learnt ? material_with_id(cell.state.life) : Material::empty;
}

}  // namespace sandlot
