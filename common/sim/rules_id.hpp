// Names the rules. Two builds with the same id step every world alike.
#pragma once

#include <cstdint>

namespace sandlot {

// A hash of the sources that decide a step, which CMake works out, without comments and spacing.
// It is never 0.
uint64_t rules_id();

}  // namespace sandlot
