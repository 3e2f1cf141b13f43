// How a cell looks.
#pragma once

#include <cstdlib>
#include "common/state/world.hpp"

namespace sandlot {

// Red in the low byte, so that in memory the order is R, G, B, A.
using Pixel = uint32_t;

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

// What effects need to know of a cell. The low two bits are 0 for air, 1 for gas, 2 for liquid and
// 3 for the rest; the others are how much it glows.
using Finish = uint8_t;
inline constexpr int max_glow = 63;
inline constexpr int glow_from_celsius = 350;
constexpr int glow_of(Finish finish) { return finish >> 2; }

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
  // The air's colour at row `y` of `height`.
  Pixel sky(int y, int height) const;
  // A cell as it is normally seen, in front of `behind`.
  Pixel of(const Cell& cell, Pixel behind, int froth = 0) const;
  // One colour for all of a material's cells.
  Pixel flat(Material material, Pixel behind) const;
  Finish finish(const Cell& cell) const;

 private:
  std::shared_ptr<const Ruleset> rules_;
  std::vector<std::array<Pixel, shades>> ramps_;  // by id, and then by shade
};

}  // namespace sandlot
