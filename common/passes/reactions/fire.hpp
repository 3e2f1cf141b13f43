// Fire spreads by touch, at each fuel's own pace. What a fuel turns into while it burns, and what
// that leaves, are rows of the material table.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// Sets a fuel alight, or an explosive off.
void ignite(const StepContext& step, Index at, Luck& luck);

// The turn of something that ignites, which counts for so many ticks: it may light its neighbours,
// and shed a flame.
void burn(const StepContext& step, Index at, int ticks, Luck& luck);

// Whether a cell has air or a gas at one of its sides.
bool in_air(const StepContext& step, Index at);

// Lights every neighbour that a flame could, leaving nothing to chance.
void light_all_around(const StepContext& step, Index at, Luck& luck);

// Whether the fuel at `at` touches air or an oxidiser, or burns without.
bool has_air_to_catch(const StepContext& step, Index at);

// A spark is enough for explosives, fuses and gases.
constexpr bool is_lit_by_a_spark(const MaterialSpec& s) {
  return s.fuel.catches.value >= one_in(8).value && s.category != Category::life;
}

}  // namespace sandlot
