// How hard weight bends solids, by the theory of beams.
//
// A beam is followed along an underside that has air or liquid beneath it, and a wall down a face
// that is open. Each is cut into sections a cell long. A section bears its own weight and what lies
// on it, or the difference between the depths of liquid on its two sides. It stands a bending
// moment that grows with its strength and with the square of its thickness.
#pragma once

#include "common/state/joints.hpp"

namespace sandlot {

// A stress of this much is all that a section stands.
inline constexpr int breaking_stress = 100;

struct Section {
  Point face;  // the cell that it is followed by
  int thickness = 0;
  int strength = 0;  // of all its cells
  int load = 0;      // in tenths of a cell of water
  int stress = 0;
};

// A beam or a wall.
struct Member {
  Point inward;  // from a section's face through its thickness
  std::vector<Section> sections;
  std::array<bool, 2> is_held{};  // at its first end, and at its last
};

// Those that are long enough to bend. `gravity` is in quarters.
std::vector<Member> members_of(const World& world, const Pieces& pieces, const Joints& joints,
                               int gravity);

}  // namespace sandlot
