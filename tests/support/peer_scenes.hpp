// The five scenes on which falling-sand engines are compared. docs/performance.md describes them.
#pragma once

#include <array>
#include <string_view>

#include "common/state/new_cell.hpp"
#include "tests/support/materials.hpp"

namespace sandlot {

inline constexpr Size peer_scene_size{612, 384};
inline constexpr int peer_scene_wall = 4;
inline constexpr int peer_scene_ticks = 300;
inline constexpr auto peer_scene_names =
    std::to_array<std::string_view>({"avalanche", "dam", "mix", "fire", "settled"});

// Where wood burns for minutes, paper does about as much in the time as wood does in other engines.
inline Material peer_scene_fuel(const Ruleset& rules) {
  return material_named(rules.features().embers ? "paper" : "wood", rules);
}

inline Material peer_scene_material(const NamedMaterials& named, Material oil, Material fuel,
                                    std::string_view name, Size size, Point p, Luck& luck) {
  if (std::min({p.x, p.y, size.width - 1 - p.x, size.height - 1 - p.y}) < peer_scene_wall) {
    return named.wall;
  }
  const bool top = p.y < size.height / 2;
  const int roll = luck.below(10);
  if (name == "avalanche" && top && roll < 5) return named.sand;
  if (name == "dam" && p.x < size.width / 2) return named.water;
  if (name == "mix" && roll < 5) {
    return roll < 2 ? named.sand : roll < 4 ? named.water : oil;
  }
  if (name == "fire" && !top) return fuel;
  if (name == "fire" && p.y == size.height / 2 - 1) return named.fire;
  if (name == "settled" && !top) return named.sand;
  return Material::empty;
}

// The scene, in the last `copies` places of a world that has `places` for it, across and down.
inline World peer_scene(const Ruleset& rules, std::string_view name, Size size = peer_scene_size,
                        Size places = {1, 1}, int copies = 1) {
  const Material oil = material_named("oil", rules);
  const Material fuel = peer_scene_fuel(rules);
  World world(rules, {size.width * places.width, size.height * places.height}, 1);
  const int place_count = places.width * places.height;
  for (int place = place_count - copies; place < place_count; ++place) {
    const Point corner{place % places.width * size.width, place / places.width * size.height};
    for (Point p; p.y < size.height; ++p.y) {
      for (p.x = 0; p.x < size.width; ++p.x) {
        Luck luck = Dice(0, 1).luck(p.y * size.width + p.x, Purpose::paint);
        const Material material =
            peer_scene_material(rules.named(), oil, fuel, name, size, p, luck);
        world.put(corner + p, painted_cell(rules, material, p, p.y, luck));
      }
    }
  }
  return world;
}

}  // namespace sandlot
