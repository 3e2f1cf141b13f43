// Starters that go on by themselves for a long time.
#pragma once

#include "common/scene/sketch.hpp"

namespace sandlot {

void island(Sketch& s);
void reactor(Sketch& s);

}  // namespace sandlot
