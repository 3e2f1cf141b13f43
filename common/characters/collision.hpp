// Moves a character's box among the cells, one at a time. Only the edge that leads is tested, so
// grains that have got into the box never hold it fast.
#pragma once

#include "common/characters/ground.hpp"

namespace sandlot {

constexpr Rect row_under(Point feet) { return {feet.x - 1, feet.y + 1, feet.x + 2, feet.y + 2}; }
constexpr Rect row_over(Point feet) { return row_under(feet - Point{0, character_height + 1}); }
constexpr Rect column_ahead(Point feet, int way) {
  return {feet.x + 2 * way, feet.y - character_height + 1, feet.x + 2 * way + 1, feet.y + 1};
}

// A cell that it stands on, if there is one.
std::optional<Point> footing_of(const Character& character, const Ground& ground);

// Each goes by so many parts of a cell, and returns false if it was stopped.
// Across, it steps up whatever is low enough.
bool slide_across(Character& character, const Ground& ground, int parts);
bool slide_down(Character& character, const Ground& ground, int parts);

// Steps down to ground that is no further than a step, and so many cells more.
void keep_to_ground(Character& character, const Ground& ground, int more_cells);
// If a solid has come into its box, moves it out. Returns false if there is no way out nearby.
bool work_free(Character& character, const Ground& ground);
// Goes a cell now and then into the powder that it is pushing against, ahead or above.
void force_through_powder(Character& character, const Ground& ground, bool is_stopped);

}  // namespace sandlot
