// Chooses a few colours to stand for many. giflib can too, but in five bits a channel and by how
// common each is, which bands a sky and turns the small, bright core of a flame grey.
#pragma once

#include <span>
#include <vector>

#include "common/render/colours.hpp"

namespace sandlot {

struct Quantised {
  std::vector<Pixel> palette;
  std::vector<uint8_t> places;  // of each pixel's colour in it
};

// `most_colours` is from 1 to 256.
Quantised quantise(std::span<const Pixel> pixels, size_t most_colours);

}  // namespace sandlot
