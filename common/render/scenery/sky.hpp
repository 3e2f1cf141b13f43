// What lies behind the world at each hour, and the light that it gives.
#pragma once

#include <vector>

#include "common/render/colours.hpp"
#include "common/state/climate.hpp"

namespace sandlot {

// Colours are 0xRRGGBB. As a light, white leaves a cell its own colour.
struct Palette {
  std::array<uint32_t, 5> sky;  // from the top to the horizon
  uint32_t hills;
  uint32_t clouds;
  uint32_t orb;       // the sun or the moon
  Point orb_percent;  // of the world's width and height
  int stars;          // in a million cells
  uint32_t daylight;  // under the open sky
  uint32_t shade;     // where no light comes, so that nothing is ever too dark to work on
  float glow;         // how much fires and lamps count beside those
};

const Palette& palette_of(Hour hour);

// A pixel for each cell. Its alpha is the grain of the rock that
// shows in a cave.
std::vector<Pixel> paint_sky(Size size, Hour hour);

}  // namespace sandlot
