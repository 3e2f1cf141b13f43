// The materials that have code of their own. Each function is one cell's turn, and keeps the
// promise in step.hpp. Their files say what each makes of its cell's life, shade and speeds.
#pragma once

#include "common/sim/step.hpp"

namespace sandlot {

// plants.cpp
void germinate(const Step& step, Index at, Luck& luck);
void grow_sprout(const Step& step, Index at, Luck& luck);
void grow_plant(const Step& step, Index at, Luck& luck);
void grow_vine(const Step& step, Index at, Luck& luck);

// creatures.cpp
void crawl(const Step& step, Index at, Luck& luck);
void swim(const Step& step, Index at, Luck& luck);
void infect(const Step& step, Index at, Luck& luck);

// pyrotechnics.cpp
void feel_shock(const Step& step, Index at);
void strike(const Step& step, Index at, Luck& luck);
void climb(const Step& step, Index at, Luck& luck);

// plumbing.cpp
void clone(const Step& step, Index at, Luck& luck);
void swallow(const Step& step, Index at);

}  // namespace sandlot
