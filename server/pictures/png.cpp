#include "server/pictures/png.hpp"

#include <png.h>

#include <mutex>
#include <stdexcept>

#include "common/render/sprites.hpp"
#include "common/state/checksum.hpp"
#include "server/pictures/image.hpp"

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

Rendering still_of(const World& world, ByteView parts) {
  return {world, part_in<Climate>(parts), part_in<Joints>(parts).all(),
          dots_of(part_in<Course>(parts), part_in<Characters>(parts), part_in<Characters>(parts))};
}

std::string to_png(const Rendering& picture) { return encode_png(picture.data(), picture.size()); }

std::string to_png(const Simulation& simulation) { return to_png(still_of(simulation)); }

std::string to_png(const Snapshot& snapshot) {
  return to_png(still_of(snapshot.world, snapshot.parts));
}

std::string to_thumbnail(const Rendering& picture, int most_pixels) {
  const auto [width, height] = picture.size();
  const Image image = image_of(picture, {0, 0, width, height}, std::min(most_pixels, width));
  return encode_png(image.pixels, image.size);
}

std::string thumbnail_of(const World& world, ByteView parts) {
  using Key = std::tuple<Checksum, Checksum, RulesId, Size>;
  static std::mutex mutex;
  static std::pair<Key, std::string> last;
  const Key key{checksum(world), hash_bytes(parts), world.rules().id(), world.size()};
  if (const std::lock_guard lock(mutex); last.first == key) return last.second;
  std::string png = to_thumbnail(still_of(world, parts));
  const std::lock_guard lock(mutex);
  last = {key, png};
  return png;
}

}  // namespace sandlot
