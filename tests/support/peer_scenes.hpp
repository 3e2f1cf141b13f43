// The five scenes on which falling-sand engines are compared. docs/performance.md describes them.
#pragma once

#include <array>
#include <string_view>

#include "common/materials/new_cell.hpp"
#include "common/world/world.hpp"

namespace sandlot {

inline constexpr Size peer_scene_size{612, 384};
inline constexpr int peer_scene_wall = 4;
inline constexpr int peer_scene_ticks = 300;
inline constexpr auto peer_scene_names =
    std::to_array<std::string_view>({"avalanche", "dam", "mix", "fire", "settled"});

inline Material peer_scene_material(std::string_view name, Size size, Point p, Luck& luck) {
  if (std::min({p.x, p.y, size.width - 1 - p.x, size.height - 1 - p.y}) < peer_scene_wall) {
    return material::wall;
  }
  const bool top = p.y < size.height / 2;
  const int roll = luck.below(10);
  if (name == "avalanche" && top && roll < 5) return material::sand;
  if (name == "dam" && p.x < size.width / 2) return material::water;
  if (name == "mix" && roll < 5)
    return roll < 2 ? material::sand : roll < 4 ? material::water : material::oil;
  if (name == "fire" && !top) return material::wood;
  if (name == "fire" && p.y == size.height / 2 - 1) return material::fire;
  if (name == "settled" && !top) return material::sand;
  return Material::empty;
}

// The scene, in the top left corner of a world of `world_size`.
inline World peer_scene(std::string_view name, Size size = peer_scene_size, Size world_size = {}) {
  World world(world_size.width > 0 ? world_size : size, 1);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      Luck luck = Dice(0, 1).luck(y * size.width + x, Purpose::paint);
      const Material material = peer_scene_material(name, size, {x, y}, luck);
      world.put(Point{x, y}, painted_cell(material, {x, y}, y, luck));
    }
  }
  return world;
}

}  // namespace sandlot
