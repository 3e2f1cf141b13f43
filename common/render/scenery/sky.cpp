#include "common/render/scenery/sky.hpp"

#include "common/render/scenery/noise.hpp"
#include "common/render/scenery/rgba.hpp"

namespace sandlot {
namespace {

// In the order of Hour.
constexpr std::array<Palette, 3> palettes{{
    {.sky = {0x0f1433, 0x1c2150, 0x39316b, 0x70416c, 0xa85c58},
     .hills = 0x1d1b3c,
     .clouds = 0x9c5a78,
     .orb = 0xffb070,
     .orb_percent = {76, 77},
     .stars = 260,
     .daylight = 0xffffff,
     .shade = 0x8a869e,
     .glow = 0.9F},
    {.sky = {0x4674b0, 0x5c8cc0, 0x78a2c8, 0x96b6d0, 0xb8c8cc},
     .hills = 0x5c8890,
     .clouds = 0xeaf0f6,
     .orb = 0xfff8d8,
     .orb_percent = {82, 16},
     .stars = 0,
     .daylight = 0xffffff,
     .shade = 0x88889a,
     .glow = 0.8F},
    {.sky = {0x03050f, 0x060a1c, 0x0a122c, 0x101c3c, 0x18294c},
     .hills = 0x070b1a,
     .clouds = 0x1e2c4e,
     .orb = 0xd8e4ff,
     .orb_percent = {17, 17},
     .stars = 1300,
     .daylight = 0x8494c4,
     .shade = 0x5c6082,
     .glow = 1.3F},
}};

constexpr int hill_ranges = 3;

// From 0 to 1, and smooth along a line of the noise. `place` is in texels.
float swell_at(float place, int line) {
  const auto whole = static_cast<int>(place);
  const Texel* texel = &Noise::shared().at({whole, line});
  const float share = place - static_cast<float>(whole);
  return (static_cast<float>(texel[0].swell) * (1 - share) +
          static_cast<float>(texel[1].swell) * share) /
         255;
}

// The first row of each range of hills in each column, from the furthest range.
std::vector<std::array<int, hill_ranges>> skyline(Size size, float scale) {
  std::vector<std::array<int, hill_ranges>> tops(size.width);
  for (int x = 0; x < size.width; ++x) {
    for (int range = 0; range < hill_ranges; ++range) {
      const float place = static_cast<float>(x) / scale;
      const float rise = swell_at(place * 110, range * 48) + swell_at(place * 700, range * 16) / 8;
      const auto height = (0.17F + rise * 0.3F) * (1 - 0.29F * static_cast<float>(range));
      tops[x][range] = size.height - static_cast<int>(height * scale * 0.39F);
    }
  }
  return tops;
}

}  // namespace

const Palette& palette_of(Hour hour) { return palettes[static_cast<size_t>(hour)]; }

std::vector<Pixel> paint_sky(Size size, Hour hour) {
  const Palette& palette = palette_of(hour);
  const Noise& noise = Noise::shared();
  const auto scale = static_cast<float>(std::min(size.width, size.height * 16 / 9) + 1);
  const Point orb{size.width * palette.orb_percent.x / 100,
                  size.height * palette.orb_percent.y / 100};
  const float per_orb = 1 / squared(std::max(scale / 52, 6.0F));
  const auto tops = skyline(size, scale);
  const auto star_odds = static_cast<float>(palette.stars) * (0x1p32F / 1e6F);

  std::vector<Pixel> pixels(static_cast<size_t>(size.width) * size.height);
  for (int y = 0; y < size.height; ++y) {
    const float down = static_cast<float>(y) / static_cast<float>(size.height);
    const float stop = std::min(down * 4.7F, 3.999F);
    const auto upper = static_cast<size_t>(stop);
    const Rgba clear = mix(rgba_of(palette.sky[upper]), rgba_of(palette.sky[upper + 1]),
                           stop - static_cast<float>(upper));
    const float cloudiness = saturated(1 - squared((down - 0.48F) * 2.6F));
    const auto stars = static_cast<uint32_t>(star_odds * squared(1 - down));
    for (int x = 0; x < size.width; ++x) {
      const int place = y * size.width + x;
      const float from_orb =
          static_cast<float>((x - orb.x) * (x - orb.x) + (y - orb.y) * (y - orb.y)) * per_orb;
      const float halo = 0.5F / (1 + from_orb / 5);
      const int range = int{y >= tops[x][0]} + int{y >= tops[x][1]} + int{y >= tops[x][2]};
      Rgba colour;
      if (range > 0) {
        colour = mix(mix(clear, rgba_of(palette.orb), halo / 3), rgba_of(palette.hills),
                     0.3F + 0.2F * static_cast<float>(range));
      } else {
        const Point stretched{x / 2, y};
        const float cloud = swell_at(static_cast<float>(x) / 11, y * 4 / 5) * 0.8F +
                            static_cast<float>(noise.at(stretched).billow) * (0.2F / 255);
        colour = mix(clear, rgba_of(palette.orb),
                     std::max(halo, saturated((1.1F - from_orb) * std::max(scale / 110, 3.0F))));
        if (const uint32_t luck = scramble(place); luck < stars)
          colour += squared(static_cast<float>(luck & 255) / 400) + 0.06F;
        colour =
            mix(colour, rgba_of(palette.clouds), saturated((cloud * cloudiness - 0.5F) * 3) * 0.6F);
      }
      const Texel rock = noise.at({x, y * 2});
      pixels[place] =
          packed(with_alpha(colour, static_cast<float>(rock.relief + rock.swell) * (0.4F / 510)));
    }
  }
  return pixels;
}

}  // namespace sandlot
