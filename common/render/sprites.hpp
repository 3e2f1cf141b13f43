// The pictures of characters, and of a course's marks. They have a pixel for each cell.
#pragma once

#include "common/render/overlay.hpp"
#include "common/state/course.hpp"

namespace sandlot {

inline constexpr Size sprite_size{7, 13};
// Where in a character's picture the cell of its feet is.
inline constexpr Point sprite_feet{3, 9};

// A number for how a character looks, but for its colour.
int look_of(const Character& character);
// In reading order.
std::vector<Pixel> sprite_for(int look, uint32_t colour);

// The marks, as far as `runners` have reached them, and those characters that are to be `drawn`.
std::vector<Dot> dots_of(const Course& course, const Characters& runners, const Characters& drawn);

}  // namespace sandlot
