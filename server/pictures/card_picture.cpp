#include "server/pictures/card_picture.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <vector>

namespace sandlot {
namespace {

using Rgb = std::array<uint8_t, 3>;
constexpr Rgb card_margin{0x0e, 0x11, 0x18};

struct RgbPicture {
  Size size;
  std::vector<Rgb> pixels;
};

RgbPicture read_rgb_png(std::string_view png) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_memory(&image, png.data(), png.size()) != 0) {
    image.format = PNG_FORMAT_RGB;
    RgbPicture picture{{static_cast<int>(image.width), static_cast<int>(image.height)},
                       std::vector<Rgb>(size_t{image.width} * image.height)};
    if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) != 0)
      return picture;
  }
  throw std::runtime_error(std::string("cannot read a PNG: ") + image.message);
}

std::string write_rgb_png(const RgbPicture& picture) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.flags = PNG_IMAGE_FLAG_FAST;
  image.width = static_cast<png_uint_32>(picture.size.width);
  image.height = static_cast<png_uint_32>(picture.size.height);
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, picture.pixels.data(), 0, nullptr) ==
      0)
    throw std::runtime_error(std::string("cannot make a PNG: ") + image.message);
  file.resize(size);
  return file;
}

// The mean of the pixels under `at`, if the picture were scaled to `scaled`: a box filter.
Rgb scaled_pixel(const RgbPicture& picture, Size scaled, Point at) {
  const auto [width, height] = picture.size;
  const Point from{at.x * width / scaled.width, at.y * height / scaled.height};
  const Point to{std::max((at.x + 1) * width / scaled.width, from.x + 1),
                 std::max((at.y + 1) * height / scaled.height, from.y + 1)};
  Rgb mean{};
  for (size_t channel = 0; channel < mean.size(); ++channel) {
    int sum = 0;
    for (int y = from.y; y < to.y; ++y) {
      for (int x = from.x; x < to.x; ++x) sum += picture.pixels[y * width + x][channel];
    }
    mean[channel] = static_cast<uint8_t>(sum / ((to.x - from.x) * (to.y - from.y)));
  }
  return mean;
}

}  // namespace

std::string to_card_picture(std::string_view png) {
  const RgbPicture source = read_rgb_png(png);
  const auto [width, height] = card_picture_size;
  const Size fitted{std::min(width, source.size.width * height / source.size.height),
                    std::min(height, source.size.height * width / source.size.width)};
  const Point corner{(width - fitted.width) / 2, (height - fitted.height) / 2};
  RgbPicture card{card_picture_size,
                  std::vector<Rgb>(static_cast<size_t>(width) * height, card_margin)};
  for (Point p; p.y < fitted.height; ++p.y) {
    for (p.x = 0; p.x < fitted.width; ++p.x)
      card.pixels[(corner.y + p.y) * width + corner.x + p.x] = scaled_pixel(source, fitted, p);
  }
  return write_rgb_png(card);
}

}  // namespace sandlot
