// Ropes, springs and welds have no cells, so they are drawn over the picture.
#pragma once

#include "common/render/layer.hpp"
#include "common/state/joints.hpp"

namespace sandlot {

class Rigging {
 public:
  // Call it before the `dirty` cells are drawn. It adds those that were drawn over, if anything has
  // changed.
  void lift(std::span<const Joint> joints, Bitmap& dirty);
  // Call it afterwards.
  void draw(const World& world, Layer& layer);

 private:
  std::vector<Joint> joints_;
  std::vector<Index> covered_;
  bool is_due_ = false;
};

}  // namespace sandlot
