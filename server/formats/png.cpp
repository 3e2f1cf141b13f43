#include "server/formats/png.hpp"

#include <png.h>

#include <stdexcept>

#include "common/render/pixels.hpp"

namespace sandlot {

std::string to_png(const World& world) {
  const Pixels pixels(world);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(world.size().width);
  image.height = static_cast<png_uint_32>(world.size().height);
  image.format = PNG_FORMAT_RGBA;

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels.data().data(), 0, nullptr) ==
      0) {
    throw std::runtime_error(std::string("cannot make a PNG: ") + image.message);
  }
  file.resize(size);
  return file;
}

}  // namespace sandlot
