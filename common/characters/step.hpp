// A tick of all the characters, which comes after the world's own.
#pragma once

#include "common/characters/movement.hpp"

namespace sandlot {

// `world` is the environment's, and `blasts` are those of the tick.
void step_characters(Characters& characters, World& world, const Environment& environment,
                     std::span<const Detonation> blasts);

}  // namespace sandlot
