// Pixels that are laid over the cells, and belong to none.
#pragma once

#include "common/render/layer.hpp"

namespace sandlot {

struct Dot {
  Point at;
  Pixel colour = 0;
  friend bool operator==(const Dot&, const Dot&) = default;
};

class DotOverlay {
 public:
  // Call it before the `dirty` cells are drawn. It adds those that the last dots were over.
  void set(std::vector<Dot> dots, const Layout& layout, Bitmap& dirty) {
    std::erase_if(dots, [&](const Dot& dot) { return !layout.contains(dot.at); });
    if (dots == dots_) return;
    for (const Dot& dot : std::exchange(dots_, std::move(dots))) dirty.set(layout.index(dot.at));
  }
  // Call it afterwards.
  void draw(Layer& layer) const {
    for (const auto& [at, colour] : dots_) {
      if (layer.pixels[layer.place(at)] != colour) layer.put(at, colour, Matter::speck);
    }
  }

 private:
  std::vector<Dot> dots_;
};

}  // namespace sandlot
