#include "server/formats/gif.hpp"

#include <gif_lib.h>

#include <mutex>
#include <stdexcept>

namespace sandlot {
namespace {

constexpr int palette_size = 256;
constexpr GifByteType unchanged = palette_size - 1;

void require_written(int status) {
  if (status != GIF_OK) throw std::runtime_error("cannot make a GIF");
}

int append_to_string(GifFileType* file, const GifByteType* bytes, int count) {
  static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
  return count;
}

// Gives each pixel's place in a palette that is made for them.
std::vector<GifByteType> quantise(const std::vector<Pixel>& pixels,
                                  std::span<GifColorType> palette) {
  std::vector<GifByteType> places(pixels.size());
  if (pixels.empty()) return places;
  std::array<std::vector<GifByteType>, 3> channels;
  for (const Pixel pixel : pixels) {
    for (int i = 0; i < 3; ++i) channels[i].push_back(pixel >> (8 * i));
  }
  int colours = unchanged;
  {
    static std::mutex mutex;  // giflib sorts by a global
    const std::lock_guard lock(mutex);
    require_written(GifQuantizeBuffer(pixels.size(), 1, &colours, channels[0].data(),
                                      channels[1].data(), channels[2].data(), places.data(),
                                      palette.data()));
  }
  // Its colours have five bits a channel, which shows in a dark sky. The means of their pixels do
  // not.
  std::array<std::array<int64_t, 4>, palette_size> sums{};
  for (size_t p = 0; p < pixels.size(); ++p) {
    for (int i = 0; i < 3; ++i) sums[places[p]][i] += channels[i][p];
    ++sums[places[p]][3];
  }
  for (int place = 0; place < colours; ++place) {
    const auto mean = [&](int i) {
      return static_cast<GifByteType>(sums[place][i] / std::max<int64_t>(sums[place][3], 1));
    };
    palette[place] = {mean(0), mean(1), mean(2)};
  }
  return places;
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
    if (frame.pixels[i] != shown_[i]) changed.push_back(frame.pixels[i]);
  }
  std::array<GifColorType, palette_size> palette{};
  const std::vector<GifByteType> places = quantise(changed, palette);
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
