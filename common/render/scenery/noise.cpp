#include "common/render/scenery/noise.hpp"

#include <cmath>

#include "common/base/chance.hpp"
#include "common/render/scenery/rgba.hpp"

namespace sandlot {
namespace {

using NoiseRow = std::array<float, Noise::side>;

// Adds a row of value noise, from 0 to `height`: smooth between random values a `period` apart.
void add_octave(NoiseRow& row, int y, Size period, float height) {
  const auto eased = [](int along, int whole) {
    const float share = static_cast<float>(along % whole) / static_cast<float>(whole);
    return share * share * (3 - 2 * share);
  };
  const auto value = [&](int x, int row_y) {
    const int place = x % Noise::side + row_y % Noise::side * Noise::side;
    return static_cast<float>(scramble(place * 64 + period.width) >> 24) / 255;
  };
  const int top = y - y % period.height;
  const auto column = [&](int x) {
    return std::lerp(value(x, top), value(x, top + period.height), eased(y, period.height));
  };
  for (int left = 0; left < Noise::side; left += period.width) {
    const float first = column(left);
    const float rise = column(left + period.width) - first;
    for (int x = 0; x < period.width; ++x)
      row[left + x] += (first + rise * eased(x, period.width)) * height;
  }
}

}  // namespace

const Noise& Noise::shared() {
  static const Noise noise;
  return noise;
}

Noise::Noise() {
  heap_balls(520, 17);
  heap_balls(1500, 6);
  soften();
  for (int y = 0; y < side; ++y) {
    NoiseRow tongues{};
    add_octave(tongues, y, {8, 16}, 150);
    add_octave(tongues, y, {4, 8}, 105);
    NoiseRow swells{};
    add_octave(swells, y, {16, 16}, 170);
    add_octave(swells, y, {8, 8}, 85);
    for (int x = 0; x < side; ++x) {
      texels_[y][x].tongue = static_cast<uint8_t>(tongues[x]);
      texels_[y][x].swell = static_cast<uint8_t>(swells[x]);
    }
    std::copy_n(texels_[y].begin(), 4, texels_[y].begin() + side);
  }
}

// Each texel shows the highest ball that covers it. Later balls sit on the earlier ones.
void Noise::heap_balls(int count, int largest) {
  for (int ball = 0; ball < count; ++ball) {
    Luck luck(scramble(ball * 64 + largest));
    Point centre{luck.below(side), 0};
    centre.y = luck.below(side);
    const int radius = luck.between(largest / 2, largest);
    const bool is_first = largest > 10;
    const auto floor =
        static_cast<float>(is_first ? luck.below(70) : at(centre).billow - radius * 4);
    const int under = is_first ? 128 : at(centre).relief;
    for (int y = -radius; y <= radius; ++y) {
      for (int x = -radius; x <= radius; ++x) {
        const int inside = radius * radius - x * x - y * y;
        if (inside <= 0) continue;
        const float bulge = std::sqrt(static_cast<float>(inside));
        const auto height = static_cast<uint8_t>(std::clamp(floor + bulge * 8, 0.0F, 255.0F));
        Texel& texel = texels_[(centre.y + y) & (side - 1)][(centre.x + x) & (side - 1)];
        if (height <= texel.billow) continue;
        texel.billow = height;
        const float facing =
            (bulge - static_cast<float>(3 * y + x) / 2) / static_cast<float>(radius);
        texel.relief =
            static_cast<uint8_t>(255 * saturated(static_cast<float>(under) / 255 +
                                                 (facing - 0.7F) * (is_first ? 0.34F : 0.2F)));
      }
    }
  }
}

// Smoke has no hard creases.
void Noise::soften() {
  for (const Point by :
       {Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{-1, 1}, Point{0, 1}, Point{2, 0}}) {
    for (Point p; p.y < side; ++p.y) {
      for (p.x = 0; p.x < side; ++p.x) {
        Texel& texel = texels_[p.y][p.x];
        texel.billow = static_cast<uint8_t>((texel.billow + at(p + by).billow) / 2);
        texel.relief = static_cast<uint8_t>((texel.relief + at(p + by).relief) / 2);
      }
    }
  }
}

}  // namespace sandlot
