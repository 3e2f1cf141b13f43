// What a character does with its hands. It goes through a Canvas, as a brush does, and so keeps to
// the same fences and can be undone.
#pragma once

#include "common/brush/canvas.hpp"
#include "common/state/characters.hpp"

namespace sandlot {

inline constexpr int max_aim_cells = 100;

// In each, `aim` is from its chest.
// Takes a bite as large as itself out of powder and soft solids.
void dig(Canvas canvas, const Character& character, Point aim);
// Draws some of the first liquid or powder in that direction into its tank, which holds one kind.
void suck(Canvas canvas, Character& character, Point aim);
// Throws some of that, so that it comes down near the aim.
void squirt_load(Canvas canvas, Character& character, Point aim);

}  // namespace sandlot
