// Starters whose pieces are joined: to wreck, to drive and to fly.
#pragma once

#include "common/scene/sketch.hpp"

namespace sandlot {

void siege(Sketch& s);
void bridge(Sketch& s);
void crane(Sketch& s);
void balloons(Sketch& s);

}  // namespace sandlot
