// The light that glowing cells cast around them, as a small blurred picture to lay over the world.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "common/render/colours.hpp"

namespace sandlot {

class Light {
 public:
  // Each pixel of the picture covers a square of this many cells a side.
  static constexpr int block_cells = 8;

  explicit Light(Size world);

  // A cell has begun to glow, or with the same glow made negative, has stopped.
  void add(Point cell, Pixel colour, int glow) {
    Rgb& source = sources_[cell.y / block_cells * size_.width + cell.x / block_cells];
    for (int channel = 0; channel < 3; ++channel) {
      source[channel] += static_cast<int>(colour >> 8 * channel & 255) * glow;
    }
    total_glow_ += glow;
    changed_ = true;
  }
  // Brings the picture up to date.
  void spread();

  bool any() const { return total_glow_ > 0; }
  Size size() const { return size_; }
  // The colour of the light, and in alpha its strength.
  std::span<const Pixel> picture() const { return picture_; }

 private:
  using Rgb = std::array<int32_t, 4>;  // with a spare, so that it fills a vector

  void blur(std::vector<Rgb>& grid, int reach);

  Size size_;
  std::vector<Rgb> sources_;
  std::vector<Rgb> near_;
  std::vector<Rgb> far_;
  std::vector<Rgb> scratch_;
  std::vector<Pixel> picture_;
  int64_t total_glow_ = 0;
  bool changed_ = false;
};

}  // namespace sandlot
