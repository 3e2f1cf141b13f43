#include "common/render/colours.hpp"

#include <array>

namespace sandlot {
namespace {

constexpr Pixel from_rgb(uint32_t rgb) {
  return 0xff000000U | (rgb & 0xff) << 16 | (rgb & 0xff00) | rgb >> 16;
}

// `amount` runs from 0, all `a`, to 256, all `b`.
constexpr Pixel blend(Pixel a, Pixel b, int amount) {
  const auto of_b = static_cast<uint32_t>(amount);
  const uint32_t red_blue = ((a & 0xff00ff) * (256 - of_b) + (b & 0xff00ff) * of_b) >> 8;
  const uint32_t green = ((a & 0xff00) * (256 - of_b) + (b & 0xff00) * of_b) >> 8;
  return 0xff000000U | (red_blue & 0xff00ff) | (green & 0xff00);
}

constexpr auto shade_colours = [] {
  std::array<std::array<Pixel, shades>, material_count> table{};
  for (int id = 0; id < material_count; ++id) {
    const auto& [first, last] = spec(material_with_id(id)).colours;
    for (int shade = 0; shade < shades; ++shade) {
      table[id][shade] = blend(from_rgb(first), from_rgb(last), shade * 256 / (shades - 1));
    }
  }
  return table;
}();

}  // namespace

Pixel sky_colour(int y, int height) {
  const auto& [top, bottom] = spec(Material::empty).colours;
  return blend(from_rgb(top), from_rgb(bottom), y * 256 / height);
}

Pixel cell_colour(const Cell& cell, Pixel sky) {
  if (cell.material == Material::empty) return sky;
  const Pixel colour = shade_colours[id_of(cell.material)][cell.state.shade];
  // Liquid in flight is spray, and paler.
  if (cell.state.flying() && is_liquid(cell.material)) return blend(colour, from_rgb(0xffffff), 70);
  return colour;
}

}  // namespace sandlot
