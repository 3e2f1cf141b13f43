#include "server/formats/image.hpp"

namespace sandlot {
namespace {

Pixel average(const Pixels& pixels, Rect area) {
  std::array<uint32_t, 4> sums{};
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) {
      const Pixel pixel = pixels.at({x, y});
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) sums[i] += pixel >> (8 * i) & 255;
    }
  }
  Pixel mean = 0;
  for (int i = 0; i < 4; ++i) mean |= sums[i] / (area.width() * area.height()) << (8 * i);
  return mean;
}

}  // namespace

Image image_of(const Pixels& pixels, Rect area, int most_across) {
  const int step = (area.width() + most_across - 1) / most_across;
  const int zoom = std::max(most_across / std::max(area.width(), area.height()), 1);
  Image image{{(area.width() + step - 1) / step * zoom, (area.height() + step - 1) / step * zoom},
              {}};
  image.pixels.reserve(static_cast<size_t>(image.size.width) * image.size.height);
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const Point p{area.left + x / zoom * step, area.top + y / zoom * step};
      const Rect cells{p.x, p.y, p.x + step, p.y + step};
      image.pixels.push_back(step == 1 ? pixels.at(p)
                                       : average(pixels, cells.within(pixels.size())));
    }
  }
  return image;
}

}  // namespace sandlot
