// The tools that an owner has barred, and the areas that are not for everyone to draw in. The room
// refuses what breaks them, and a client asks here first so that it predicts no such thing.
#pragma once

#include <string>
#include <vector>

#include "common/engine/commands.hpp"

namespace sandlot {

enum class Tool : uint8_t {
  brush,
  erase,
  line,
  rectangle,
  ellipse,
  fill,
  replace,
  heat,
  cool,
  stir,
  wind,
  hand,
  paste,
  sign
};
inline constexpr auto tool_names = std::to_array<std::string_view>(
    {"brush", "erase", "line", "rectangle", "ellipse", "fill", "replace", "heat", "cool", "stir",
     "wind", "hand", "paste", "sign"});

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
  // Clearing is erasing every cell.
  std::string objection_to(const Command& command, const World& world) const;
  friend bool operator==(const Restrictions&, const Restrictions&) = default;
};

}  // namespace sandlot
