#include "server/pictures/image.hpp"

namespace sandlot {
namespace {

Pixel average(std::span<const Pixel> pixels, int stride, Rect area) {
  // Two channels to a word, so that a pixel is added in two steps.
  const auto spread = [](uint64_t pixel) { return (pixel & 0xff) | (pixel & 0xff0000) << 16; };
  uint64_t red_blue = 0;
  uint64_t green_alpha = 0;
  for (int y = area.top; y < area.bottom; ++y) {
    for (const Pixel pixel : pixels.subspan(y * stride + area.left, area.width())) {
      red_blue += spread(pixel);
      green_alpha += spread(pixel >> 8);
    }
  }
  const float share = 1.0F / static_cast<float>(area.width() * area.height());
  const auto mean = [&](uint64_t sum) {
    return static_cast<Pixel>((static_cast<float>(static_cast<uint32_t>(sum)) + 0.5F) * share);
  };
  return mean(red_blue) | mean(green_alpha) << 8 | mean(red_blue >> 32) << 16 |
         mean(green_alpha >> 32) << 24;
}

}  // namespace

Image image_of(const Rendering& pixels, Rect area, int most_across) {
  const int step = (area.width() + most_across - 1) / most_across;
  const int zoom = std::max(most_across / std::max(area.width(), area.height()), 1);
  Image image{{(area.width() + step - 1) / step * zoom, (area.height() + step - 1) / step * zoom},
              {}};
  image.pixels.reserve(static_cast<size_t>(image.size.width) * image.size.height);
  const std::span<const Pixel> all = pixels.data();
  const Size size = pixels.size();
  for (int y = 0; y < image.size.height; ++y) {
    const int top = area.top + y / zoom * step;
    for (int left = area.left; left < area.right; left += step) {
      const Pixel mean =
          average(all, size.width, Rect{left, top, left + step, top + step}.within(size));
      for (int i = 0; i < zoom; ++i) image.pixels.push_back(mean);
    }
  }
  return image;
}

}  // namespace sandlot
