// What the players of these tests paint with.
#pragma once

#include "common/brush/brush.hpp"

namespace sandlot {

inline constexpr Brush sand{material::sand, 4};
inline constexpr Brush water{material::water, 4};

}  // namespace sandlot
