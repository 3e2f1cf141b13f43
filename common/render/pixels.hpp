// A world as RGBA pixels, one for each cell. A pixel depends on its own cell and row alone, so
// only the cells that changed need drawing again.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/world/world.hpp"

namespace sandlot {

// Red in the low byte, so that in memory the order is R, G, B, A.
using Pixel = uint32_t;

class Pixels {
 public:
  // Draws all of `world`.
  explicit Pixels(const World& world);

  // Draws the world's dirty cells and clears them. Returns a rectangle that holds what was drawn.
  Rect update(World& world);

  Size size() const { return size_; }
  std::span<const Pixel> data() const { return pixels_; }
  Pixel at(Point p) const { return pixels_[p.y * size_.width + p.x]; }

 private:
  void draw(const World& world, int column, int y, uint64_t cells);

  Size size_;
  std::vector<Pixel> pixels_;
};

}  // namespace sandlot
