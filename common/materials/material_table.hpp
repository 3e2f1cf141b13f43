// Every material, one row each, in the order of the palette. spec.hpp explains the columns.
#pragma once

#include "common/materials/spec.hpp"

namespace sandlot {

// clang-format off
inline constexpr MaterialSpec material_table[] = {  // NOLINT(modernize-avoid-c-arrays): sized by its rows
  {.name = "empty", .symbol = '.', .category = Category::tools,
   .description = "Air. Paint it to erase.",
   .colours = {0x0e1120, 0x1c2033}, .phase = Phase::air, .conductivity = 2},
  {.name = "sand", .symbol = 's', .category = Category::powders,
   .description = "Pours, piles up and sinks in water.",
   .colours = {0xc2954e, 0xf7dc9c}, .paint = percent(15),
   .phase = Phase::powder, .density = 1600, .bounce = percent(35)},
  {.name = "water", .symbol = 'w', .category = Category::liquids,
   .description = "Flows and finds its level.",
   .colours = {0x2472d8, 0x3a8ff0}, .texture = Texture::smooth, .paint = percent(20),
   .phase = Phase::liquid, .density = 1000, .bounce = percent(50)},
  {.name = "wall", .symbol = '#', .category = Category::solids,
   .description = "Nothing breaks it, and nothing gets through it.",
   .colours = {0x454b5c, 0x767e92}, .texture = Texture::bricks},
  {.name = "wood", .symbol = 'W', .category = Category::solids,
   .description = "Stays put.",
   .colours = {0x5c3a1e, 0x9a6a3a}, .texture = Texture::planks},
};
// clang-format on

}  // namespace sandlot
