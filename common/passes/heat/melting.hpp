// Why ice and water together stay at 0 °C. A real melt is stirred by currents far finer than a
// cell, which bring its heat to the solid much faster than conduction does.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// Whether a material that is past its `heated` threshold draws heat so.
inline bool is_melting(const Ruleset& rules, const MaterialSpec& s) {
  return rules.features().melting_cools && s.phase >= Phase::powder &&
         rules.is_liquid(s.heated.into.id);
}

// Cools the melt that is in line with each face of a melting cell, towards the melting point.
// Returns the heat that it has taken, which is at most the cell's latent heat. A melting cell is
// awake in every tick, so this may read beyond its neighbours.
int draw_heat_from_melt(const StepContext& step, Index at);

}  // namespace sandlot
