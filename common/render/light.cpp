#include "common/render/light.hpp"

namespace sandlot {
namespace {

// The light that is half as strong as any can be. Strength levels off, so that a spark shows and
// a lake of lava does not white out.
constexpr int half_light = 255 * max_glow * 14;
constexpr int max_alpha = 200;

}  // namespace

Light::Light(Size world)
    : size_{(world.width + block_cells - 1) / block_cells,
            (world.height + block_cells - 1) / block_cells},
      sources_(static_cast<size_t>(size_.width) * size_.height),
      picture_(sources_.size()) {}

// Three taps across and then down, `reach` apart.
void Light::blur(std::vector<Rgb>& grid, int reach) {
  const auto [width, height] = size_;
  scratch_.resize(grid.size());
  for (const Point by : {Point{reach, 0}, Point{0, reach}}) {
    for (int y = 0; y < height; ++y) {
      const Rgb* before = &grid[std::max(y - by.y, 0) * width];
      const Rgb* after = &grid[std::min(y + by.y, height - 1) * width];
      for (int x = 0; x < width; ++x) {
        const Rgb a = before[std::max(x - by.x, 0)];
        const Rgb b = grid[y * width + x];
        const Rgb c = after[std::min(x + by.x, width - 1)];
        Rgb& out = scratch_[y * width + x];
        for (size_t i = 0; i < out.size(); ++i) out[i] = (a[i] + 2 * b[i] + c[i]) >> 2;
      }
    }
    grid.swap(scratch_);
  }
}

void Light::spread() {
  if (!std::exchange(changed_, false)) return;
  near_ = sources_;
  blur(near_, 1);
  far_ = near_;
  blur(far_, 2);
  blur(far_, 4);
  for (size_t i = 0; i < picture_.size(); ++i) {
    Rgb light{};
    for (int channel = 0; channel < 3; ++channel) {
      light[channel] = near_[i][channel] + far_[i][channel];
    }
    const int strongest = std::max({light[0], light[1], light[2]});
    picture_[i] = 0;
    if (strongest == 0) continue;
    for (int channel = 0; channel < 3; ++channel) {
      picture_[i] |= static_cast<Pixel>(light[channel] * 255 / strongest) << 8 * channel;
    }
    picture_[i] |= static_cast<Pixel>(strongest * max_alpha / (strongest + half_light)) << 24;
  }
}

}  // namespace sandlot
