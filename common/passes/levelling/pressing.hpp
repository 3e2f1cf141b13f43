// Air pushes liquid. Where a body lies between two air spaces at different pressures, the
// difference is converted to rows of head, and liquid goes from the side with more to the other.
#pragma once

#include "common/passes/levelling/air_spaces.hpp"
#include "common/passes/levelling/mouths.hpp"
#include "common/passes/levelling/survey.hpp"

namespace sandlot {

// What one body is to do.
struct Pressing {
  struct Outlet {
    Mouth mouth;
    int head = 0;  // in rows
  };

  Material material = Material::empty;
  std::vector<Donor> donors{};  // highest first
  std::vector<Outlet> outlets{};
};

// Returns nothing if the air on all of a body's sides is in balance with it.
std::optional<Pressing> plan_pressing(const StepContext& step, Body body, const Survey& survey,
                                      std::span<const Donor> more_donors,
                                      std::span<const Mouth> mouths, AirSpaces& spaces);
void press(const StepContext& step, const Pressing& pressing);

}  // namespace sandlot
