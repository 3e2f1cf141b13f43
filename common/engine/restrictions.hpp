// The tools that an owner has barred, and the areas that are not for everyone to draw in. The room
// refuses a barred tool and fences every other, and a client does the same in its prediction.
#pragma once

#include <string>
#include <vector>

#include "common/engine/commands.hpp"

namespace sandlot {

inline constexpr size_t max_areas = 64;

// Where areas overlap, the later one counts.
struct Area {
  Rect cells;
  std::string holder;  // the name of the player whom it is given to, if any
  bool open = false;   // to the player who is told of it
  friend bool operator==(const Area&, const Area&) = default;
};

// As they hold for one player.
struct Restrictions {
  std::vector<Tool> barred_tools;
  std::vector<Area> areas;

  // Why the player may not make this command, or nothing if they may. A Drag must be spelt out.
  // A Clear or a sign cannot be done in part, so a closed cell stands in its way. Any other command
  // may be made, and stops at the fence.
  std::string objection_to(const Command& command) const;
  // Why the player may not change this cell, or nothing if they may.
  std::string objection_at(Point cell) const;
  // The closed cells within `reach`.
  Fence fence(Rect reach = anywhere) const;

  friend bool operator==(const Restrictions&, const Restrictions&) = default;
};

}  // namespace sandlot
