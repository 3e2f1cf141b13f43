// What becomes of a material that faces a way when it is flipped or turned. The tables say it all:
// the members of a `family` are one thing, facing each way that their `facing` or `blows` gives.
#pragma once

#include "common/rules/ruleset.hpp"

namespace sandlot {

// One of the eight ways to lay a picture: left for right if `mirrored`, and then turned clockwise.
struct Orientation {
  bool mirrored = false;
  int quarters = 0;  // from 0 to 3

  constexpr Orientation then_mirrored() const { return {!mirrored, (4 - quarters) % 4}; }
  constexpr Orientation then_turned() const { return {mirrored, (quarters + 1) % 4}; }
  // Where it takes a direction.
  constexpr Point operator()(Point way) const {
    if (mirrored) way.x = -way.x;
    for (int i = 0; i < quarters; ++i) way = {-way.y, way.x};
    return way;
  }
};

// Whether what a material does depends on the way that it faces.
bool faces_a_way(const MaterialSpec& s);

// The member of a material's family that faces as it would in that orientation, if there is one.
std::optional<Material> turned(const Ruleset& rules, Material material, Orientation orientation);

}  // namespace sandlot
