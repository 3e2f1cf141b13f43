// The cells as pixels, one each, with nothing behind them and no light on them.
#pragma once

#include <vector>

#include "common/base/blocks.hpp"
#include "common/render/colours.hpp"
#include "common/render/grid.hpp"

namespace sandlot {

struct Layer {
  explicit Layer(Size cells)
      : size(cells),
        pixels(static_cast<size_t>(size.width) * size.height),
        finishes(pixels.size()),
        touched(nodes_of(size)) {}

  int place(Point p) const { return p.y * size.width + p.x; }

  void put(Point p, Pixel pixel) {
    pixels[place(p)] = pixel;
    touched.add(Point{p.x / block_side, p.y / block_side});
  }
  void put(Point p, Pixel pixel, Matter matter) {
    put(p, pixel);
    finishes[place(p)] = finish_of(matter);
  }
  // For some `cells` of a strip, which have been written directly.
  void touch(int column, int y, uint64_t cells) {
    touched.add_run({column * tile_blocks, y / block_side}, blocks_with(cells));
  }

  Size size;
  std::vector<Pixel> pixels;
  std::vector<Finish> finishes;
  NodeSet touched;  // the blocks that the last update wrote in, by their upper left nodes
};

}  // namespace sandlot
