// Pictures of a world, as PNG files.
#pragma once

#include <string>

#include "common/render/rendering.hpp"
#include "common/scene/snapshot.hpp"

namespace sandlot {

// A saved world, as it would look with its fires just as they are.
Rendering still_of(const World& world, ByteView parts);

// A PNG file, one pixel for each cell.
std::string to_png(const Rendering& picture);
std::string to_png(const Simulation& simulation);
std::string to_png(const Snapshot& snapshot);
// A PNG file, at most `most_pixels` wide.
std::string to_thumbnail(const Rendering& picture, int most_pixels = 256);
// It remembers the last, since the copies of a class are made together and are all alike.
std::string thumbnail_of(const World& world, ByteView parts);

}  // namespace sandlot
