// The starters for a science class, each with signs that say what to do and to look for.
#pragma once

#include "common/scene/sketch.hpp"

namespace sandlot {

void heating_curve(Sketch& s);
void density_column(Sketch& s);
void distillation(Sketch& s);

}  // namespace sandlot
