// A colour as four floats in one vector, for light and haze. They are no part of the rules, so two
// screens may round them differently.
#pragma once

#include <bit>

#include "common/render/colours.hpp"

namespace sandlot {

// Red, green, blue and alpha, where 1 is a Pixel's 255.
using Rgba = float __attribute__((vector_size(16)));

inline Rgba greatest(Rgba a, Rgba b) { return a < b ? b : a; }
inline Rgba least(Rgba a, Rgba b) { return b < a ? b : a; }
inline Rgba grey(float value) { return Rgba{} + value; }
inline Rgba mix(Rgba a, Rgba b, float of_b) { return a + (b - a) * of_b; }
inline float alpha_of(Rgba colour) { return colour[3]; }
inline float brightest_of(Rgba colour) { return std::max({colour[0], colour[1], colour[2]}); }
inline Rgba with_alpha(Rgba colour, float alpha) {
  colour[3] = alpha;
  return colour;
}

inline float squared(float value) { return value * value; }
inline float saturated(float value) { return std::clamp(value, 0.0F, 1.0F); }

inline Rgba unpacked(Pixel pixel) {
  using Words = int32_t __attribute__((vector_size(16)));
  const auto half = static_cast<int32_t>(pixel >> 16);
  const auto whole = static_cast<int32_t>(pixel);
  const Words channels = Words{whole, whole, half, half} & Words{0xff, 0xff00, 0xff, 0xff00};
  constexpr float low = 1.0F / 0xff;
  constexpr float high = 1.0F / 0xff00;
  return __builtin_convertvector(channels, Rgba) * Rgba{low, high, low, high};
}
inline Rgba rgba_of(uint32_t rgb) { return unpacked(from_rgb(rgb)); }

inline Pixel packed(Rgba colour) {
  // A float of 2^23 and a little more has that little, rounded, in its lowest byte.
  const Rgba shifted = least(greatest(colour, Rgba{}), grey(1)) * 255.0F + 8388608.0F;
  using Bytes16 = uint8_t __attribute__((vector_size(16)));
  using Pixels4 = Pixel __attribute__((vector_size(16)));
  const auto bytes = __builtin_bit_cast(Bytes16, shifted);
  return __builtin_bit_cast(Pixels4, __builtin_shufflevector(bytes, bytes, 0, 4, 8, 12, 0, 4, 8, 12,
                                                             0, 4, 8, 12, 0, 4, 8, 12))[0];
}

}  // namespace sandlot
