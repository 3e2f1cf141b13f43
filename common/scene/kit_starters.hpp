// The starters that show what life and the machines can do. They need the newest rules.
#pragma once

#include "common/scene/sketch.hpp"

namespace sandlot {

void terrarium(Sketch& s);
void counter(Sketch& s);
void sorter(Sketch& s);
void engine(Sketch& s);

}  // namespace sandlot
