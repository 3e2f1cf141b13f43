// The rules of the slow pass. Each is one cell's turn, and changes nothing over 24 rows away.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// What a rule says of its cell, which decides whether it gets another turn.
enum class Prospect : uint8_t {
  done,     // it has nothing to do until a cell within `slow_reach` of it changes
  waiting,  // it has nothing to do until some cell changes, which may be further off
  busy,     // it has acted, or chance alone held it back
};
inline constexpr int slow_reach = 4;

// water.cpp
Prospect get_wet(const StepContext& step, Index at, Luck& luck);
Prospect soak_down(const StepContext& step, Index at, Luck& luck);
Prospect erode(const StepContext& step, Index at, Luck& luck);
Prospect mix(const StepContext& step, Index at, Luck& luck);

// growth.cpp
Prospect grow_grass(const StepContext& step, Index at, Luck& luck);
Prospect grow_algae(const StepContext& step, Index at, Luck& luck);
Prospect bear_fruit(const StepContext& step, Index at, Luck& luck);
Prospect ripen(const StepContext& step, Index at, Luck& luck);
Prospect tend_plant(const StepContext& step, Index at, Luck& luck);
Prospect rouse(const StepContext& step, Index at, Luck& luck);

}  // namespace sandlot
