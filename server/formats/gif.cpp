#include "server/formats/gif.hpp"

#include <gif_lib.h>

#include <stdexcept>

#include "server/formats/palette.hpp"

namespace sandlot {
namespace {

constexpr int palette_size = 256;
constexpr GifByteType unchanged = palette_size - 1;
// Firelight changes most of a frame by about a level or two, which is not worth its bytes.
constexpr int unseen_distance = 9 * 2 * 2;

void require_written(int status) {
  if (status != GIF_OK) throw std::runtime_error("cannot make a GIF");
}

int append_to_string(GifFileType* file, const GifByteType* bytes, int count) {
  static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
  return count;
}

}  // namespace

GifWriter::GifWriter(size_t expected_bytes) : file_(EGifOpen(&bytes_, append_to_string, nullptr)) {
  require_written(file_ != nullptr ? GIF_OK : GIF_ERROR);
  bytes_.reserve(2 * expected_bytes);  // pages that are never written take no memory
}

GifWriter::~GifWriter() {
  if (file_ != nullptr) EGifCloseFile(file_, nullptr);
}

void GifWriter::begin(Size size) {
  constexpr std::string_view looping = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
  EGifSetGifVersion(file_, true);
  require_written(EGifPutScreenDesc(file_, size.width, size.height, 8, 0, nullptr));
  require_written(EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE));
  require_written(EGifPutExtensionBlock(file_, looping.size(), looping.data()));
  require_written(EGifPutExtensionBlock(file_, for_ever.size(), for_ever.data()));
  require_written(EGifPutExtensionTrailer(file_));
  shown_.resize(static_cast<size_t>(size.width) * size.height);
}

void GifWriter::add(Image frame, int centiseconds) {
  if (shown_.empty()) begin(frame.size);
  std::vector<Pixel> changed;
  for (size_t i = 0; i < shown_.size(); ++i) {
    if (shown_[i] != 0 && distance_between(frame.pixels[i], shown_[i]) <= unseen_distance)
      frame.pixels[i] = shown_[i];
    if (frame.pixels[i] != shown_[i]) changed.push_back(frame.pixels[i]);
  }
  std::array<GifColorType, palette_size> palette{};
  const auto [colours, places] = quantise(changed, unchanged);
  std::transform(colours.begin(), colours.end(), palette.begin(), [](Pixel colour) {
    return GifColorType{static_cast<GifByteType>(colour), static_cast<GifByteType>(colour >> 8),
                        static_cast<GifByteType>(colour >> 16)};
  });
  std::vector<GifByteType> raster(shown_.size(), unchanged);
  for (size_t i = 0, next = 0; i < shown_.size(); ++i) {
    if (frame.pixels[i] != shown_[i]) raster[i] = places[next++];
  }
  shown_ = std::move(frame.pixels);

  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, unchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  require_written(
      EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
  const ColorMapObject map{palette_size, 8, false, palette.data()};
  require_written(EGifPutImageDesc(file_, 0, 0, frame.size.width, frame.size.height, false, &map));
  require_written(EGifPutLine(file_, raster.data(), static_cast<int>(raster.size())));
}

std::string GifWriter::finish() {
  require_written(EGifCloseFile(std::exchange(file_, nullptr), nullptr));
  return std::move(bytes_);
}

}  // namespace sandlot
