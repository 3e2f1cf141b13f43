// Pictures of a world, as PNG files.
#pragma once

#include <string>

#include "common/scene/snapshot.hpp"

namespace sandlot {

// A PNG file of the world, one pixel for each cell.
std::string to_png(const Simulation& simulation);
std::string to_png(const Snapshot& snapshot);
// A PNG file of the world, at most `most_pixels` wide.
std::string to_thumbnail(const World& world, ByteView parts, int most_pixels = 256);

}  // namespace sandlot
