// A character fills its box with cells of an unseen solid, its body. So grains pile on it and water
// goes round it, and no other rule need know of characters.
#pragma once

#include "common/characters/ground.hpp"

namespace sandlot {

// Moves each body from where its character was, `before`, to where it is. What is in the way
// changes places with it, so nothing is lost. Any cell of body that is no character's is taken
// away.
void move_bodies(World& world, std::span<const Character> before, std::span<const Character> now);

}  // namespace sandlot
