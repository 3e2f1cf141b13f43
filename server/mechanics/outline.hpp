// Covers cells with a few convex shapes, whose slanting sides smooth their steps away.
#pragma once

#include <optional>
#include <span>

#include "server/mechanics/units.hpp"

namespace sandlot {

// Box2D's time goes as the square of a body's contacts, so that a ragged piece on ragged ground
// could take it many seconds a tick. A patch is a chunk of the ground.
inline constexpr size_t max_piece_trapezoids = 96;
inline constexpr size_t max_patch_trapezoids = 48;

// Cells of one row, from `left` up to but not including `right`.
struct RowRun {
  int y = 0;
  int left = 0;
  int right = 0;
};

// The runs must be in reading order. An outline that would take more than `most` is made coarser.
std::vector<b2PolygonShape> trapezoids_over(std::span<const RowRun> runs, size_t most);

// The circle that a shape is, if it is a whole disc.
std::optional<b2CircleShape> circle_over(std::span<const Point> shape);

}  // namespace sandlot
