// Puts the finished picture together, a block at a time: the sky, then smoke, then the cells in
// their light, then flames.
#pragma once

#include "common/render/layer.hpp"

namespace sandlot {

// What lies over and behind the cells at a node. A block blends those at its four corners.
struct Overlay {
  Pixel on_matter = 0;  // as in Lighting
  Pixel in_air = 0;
  Pixel smoke = 0;  // its colour, and in alpha its density
  Pixel flame = 0;  // its tint, and in alpha its heat

  bool is_hazy() const { return (smoke | flame) >> 24 != 0; }
  friend bool operator==(const Overlay&, const Overlay&) = default;
};

struct Composition {
  const Layer& layer;
  std::span<const Pixel> sky;
  const Grid<Overlay>& overlays;
  bool has_haze = false;  // which stands in for the cells of gas
  Point smoke_drift{};    // how far the noise in each has moved
  Point flame_drift{};
};

// Each block is named by its upper left node.
void compose(const Composition& parts, const NodeSet& blocks, std::span<Pixel> picture);

}  // namespace sandlot
