// The space that a piece shuts in.
#pragma once

#include <span>
#include <vector>

#include "common/base/geometry.hpp"

namespace sandlot {

// A larger hollow keeps nothing in, since carrying it would take too long.
inline constexpr int max_cavity_cells = 60'000;

// The points that cannot be reached from outside a shape without crossing it or slipping through a
// corner. Both lists are in reading order.
std::vector<Point> cavity_of(std::span<const Point> shape);

}  // namespace sandlot
