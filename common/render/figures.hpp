// An animal is one cell, which would be hard to see, so a small figure is drawn over it.
#pragma once

#include <span>

#include "common/render/colours.hpp"

namespace sandlot {

class Figures {
 public:
  explicit Figures(const Layout& layout) : layout_(layout) {}

  // Call it before the `dirty` cells are drawn. It adds those that figures were drawn over.
  void lift(const World& world, Bitmap& dirty);
  // Call it afterwards. Returns a rectangle that holds what it drew.
  Rect draw(const World& world, std::span<Pixel> pixels, std::span<Finish> finishes);

 private:
  Layout layout_;
  std::optional<Bitmap> owners_;  // the cells that have figures, while there are any
  std::vector<Index> covered_;
};

}  // namespace sandlot
