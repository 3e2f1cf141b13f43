// The colour of a cell.
#pragma once

#include "common/render/pixels.hpp"

namespace sandlot {

// The air's colour at row `y` of `height`.
Pixel sky_colour(int y, int height);

Pixel cell_colour(const Cell& cell, Pixel sky);

}  // namespace sandlot
