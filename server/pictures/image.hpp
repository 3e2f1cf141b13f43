// A part of a world as pixels, scaled for a thumbnail or a film.
#pragma once

#include "common/render/rendering.hpp"

namespace sandlot {

struct Image {
  Size size;
  std::vector<Pixel> pixels;
};

// Shrunk or enlarged by a whole number, to at most `most_across`. The area must be in the world.
Image image_of(const Rendering& pixels, Rect area, int most_across);

}  // namespace sandlot
