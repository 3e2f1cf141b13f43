// A tile of noise that gives clouds, rock, smoke and flames their detail. It repeats both ways.
#pragma once

#include <array>
#include <cstdint>

#include "common/base/geometry.hpp"

namespace sandlot {

struct Texel {
  uint8_t billow;  // the height of a heap of balls, like a cauliflower
  uint8_t relief;  // how much those face a light from above
  uint8_t tongue;  // narrow, upright streaks
  uint8_t swell;   // broad, smooth hills
};

class Noise {
 public:
  static constexpr int side = 256;

  static const Noise& shared();

  // The three texels to its right follow it in memory.
  const Texel& at(Point p) const { return texels_[p.y & (side - 1)][p.x & (side - 1)]; }

 private:
  Noise();
  void heap_balls(int count, int largest);
  void soften();

  std::array<std::array<Texel, side + 4>, side> texels_{};
};

}  // namespace sandlot
