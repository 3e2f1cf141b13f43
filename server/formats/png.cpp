#include "server/formats/png.hpp"

#include <png.h>

#include <stdexcept>

#include "server/formats/image.hpp"

namespace sandlot {

namespace {

std::string encode_png(std::span<const Pixel> pixels, Size image_size) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.flags = PNG_IMAGE_FLAG_FAST;
  image.width = static_cast<png_uint_32>(image_size.width);
  image.height = static_cast<png_uint_32>(image_size.height);
  image.format = PNG_FORMAT_RGBA;

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels.data(), 0, nullptr) == 0) {
    throw std::runtime_error(std::string("cannot make a PNG: ") + image.message);
  }
  file.resize(size);
  file.shrink_to_fit();
  return file;
}

}  // namespace

std::string to_png(const Simulation& simulation) {
  const Pixels pixels(simulation.world(), simulation.joints().all());
  return encode_png(pixels.data(), pixels.size());
}

std::string to_png(const Snapshot& snapshot) {
  return encode_png(Pixels(snapshot.world, joints_in(snapshot.parts)).data(),
                    snapshot.world.size());
}

std::string to_thumbnail(const World& world, ByteView parts, int most_pixels) {
  const auto [width, height] = world.size();
  const Image image = image_of(Pixels(world, joints_in(parts)), {0, 0, width, height},
                               std::min(most_pixels, width));
  return encode_png(image.pixels, image.size);
}

}  // namespace sandlot
