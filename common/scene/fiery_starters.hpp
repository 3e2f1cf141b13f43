// The starters that show fire, blasts and light.
#pragma once

#include "common/scene/sketch.hpp"

namespace sandlot {

void volcano(Sketch& s);
void blaze(Sketch& s);
void bomb(Sketch& s);
void cave(Sketch& s);
void demolition(Sketch& s);

}  // namespace sandlot
