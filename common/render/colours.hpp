// How a cell looks.
#pragma once

#include <cstdlib>
#include "common/state/world.hpp"

namespace sandlot {

// Red in the low byte, so that in memory the order is R, G, B, A. The colours are premultiplied by
// the alpha, so 0 is clear.
using Pixel = uint32_t;

constexpr Pixel from_rgb(uint32_t rgb) {
  return 0xff000000U | (rgb & 0xff) << 16 | (rgb & 0xff00) | rgb >> 16;
}

// `amount` runs from 0, all `a`, to 256, all `b`.
constexpr Pixel blend(Pixel a, Pixel b, int amount) {
  const auto of_b = static_cast<uint32_t>(amount);
  const uint32_t red_blue = ((a & 0xff00ff) * (256 - of_b) + (b & 0xff00ff) * of_b) >> 8;
  const uint32_t green_alpha = (a >> 8 & 0xff00ff) * (256 - of_b) + (b >> 8 & 0xff00ff) * of_b;
  return (red_blue & 0xff00ff) | (green_alpha & 0xff00ff00);
}

inline constexpr Pixel foam_colour = from_rgb(0xeaf8ff);

// How unlike two colours look, roughly.
constexpr int distance_between(Pixel a, Pixel b) {
  int distance = 0;
  for (const auto& [shift, weight] : {std::pair{0, 3}, {8, 4}, {16, 2}}) {
    const int by = static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255);
    distance += weight * by * by;
  }
  return distance;
}

enum class View : uint8_t { normal, flat, heat, air, stress };

// What a cell is to light, haze and the page's shaders, which rely on this order.
enum class Matter : uint8_t {
  air,
  gas,     // which the haze shows as a smooth wash of colour
  cloud,   // which billows
  vapour,  // which billows, and leaves a plume
  flame,
  speck,  // shown just as it is, and no bar to light: sparks, rays, lightning and ropes
  liquid,
  clear,  // a solid that light passes: glass, lamps, and what is as thin as wire or leaves
  powder,
  solid,
  burning,  // a solid or a liquid that sheds flames
};
inline constexpr int matter_count = static_cast<int>(Matter::burning) + 1;
Matter matter_of(const Ruleset& rules, Material material);
constexpr bool feeds_haze(Matter matter) {
  return (matter > Matter::air && matter <= Matter::flame) || matter == Matter::burning;
}

// A cell's Matter in the low four bits, and how much it glows in the others.
using Finish = uint8_t;
inline constexpr int max_glow = 15;
inline constexpr int glow_from_celsius = 350;
constexpr Finish finish_of(Matter matter, int glow = 0) {
  return static_cast<Finish>(glow << 4 | static_cast<int>(matter));
}
constexpr Matter matter_of(Finish finish) { return static_cast<Matter>(finish & 15); }
constexpr int glow_of(Finish finish) { return finish >> 4; }

// How white a runny liquid is, under rules with momentum: from 0, which is calm and deep.
inline constexpr int froth_levels = 16;
inline int froth_of(State state, bool at_surface) {
  const int speed = std::max(std::abs(state.fall), std::abs(state.drift));
  // Only some cells foam, so that the foam is seen to go with the current.
  const int foam = state.shade >= shades - 3 ? speed / 2 : speed / 4;
  return std::min(at_surface ? 6 + speed : foam, froth_levels - 1);
}

// The state in which a tinted material comes nearest to `colour`.
State tinted_state(Pixel colour);

// The stain of dye that comes nearest to `colour`.
int nearest_stain(Pixel colour);

// The colour of a cell's temperature, for the heat view.
Pixel heat_colour(const Cell& cell);

// The colours of one ruleset's materials.
class Colours {
 public:
  explicit Colours(const Ruleset& rules);

  const Ruleset& rules() const { return *rules_; }
  // The plain air of the flat view, at row `y` of `height`.
  Pixel sky(int y, int height) const;
  // A cell as it is normally seen, in front of `behind`.
  Pixel of(const Cell& cell, Pixel behind, int froth = 0) const;
  // One colour for all of a material's cells.
  Pixel flat(Material material, Pixel behind) const;
  Finish finish(const Cell& cell) const;

 private:
  std::shared_ptr<const Ruleset> rules_;
  std::vector<std::array<Pixel, shades>> ramps_;  // by id, and then by shade
  std::vector<Matter> matters_;                   // by id
};

}  // namespace sandlot
