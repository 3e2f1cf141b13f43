// A moving picture as a GIF file, which loops.
#pragma once

#include <string>

#include "server/pictures/image.hpp"

struct GifFileType;

namespace sandlot {

// Each member throws if giflib fails.
class GifWriter {
 public:
  // The file can grow to `expected_bytes`, and a frame more, without being copied.
  explicit GifWriter(size_t expected_bytes);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;
  ~GifWriter();

  // Every frame must be of one size. Only what has changed since the last is written.
  void add(Image frame, int centiseconds);
  size_t bytes_written() const { return bytes_.size(); }
  // Needs a frame.
  std::string finish();

 private:
  void begin(Size size);

  std::string bytes_;
  GifFileType* file_;
  std::vector<Pixel> shown_;
};

}  // namespace sandlot
