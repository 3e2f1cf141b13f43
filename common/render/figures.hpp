// An animal is one cell, which would be hard to see, so a small figure is drawn over it.
#pragma once

#include "common/render/layer.hpp"

namespace sandlot {

class Figures {
 public:
  explicit Figures(const Layout& layout) : layout_(layout) {}

  // Call it before the `dirty` cells are drawn. It adds those that figures were drawn over.
  void lift(const World& world, Bitmap& dirty);
  // Call it afterwards.
  void draw(const World& world, Layer& layer);

 private:
  Layout layout_;
  std::optional<Bitmap> owners_;  // the cells that have figures, while there are any
  std::vector<Index> covered_;
};

}  // namespace sandlot
