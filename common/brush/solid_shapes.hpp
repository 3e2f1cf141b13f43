// Finds the solid that a player means, from the cell that they press.
#pragma once

#include "common/brush/canvas.hpp"

namespace sandlot {

// A finger need not be exact, and a piece may be moving.
inline constexpr int hand_reach = 6;

// The nearest cell within the hand's reach whose place is `wanted`.
template <class Predicate>
std::optional<Point> nearest_where(const World& world, Point from, Predicate wanted) {
  std::optional<Point> nearest;
  int least = hand_reach * hand_reach + 1;
  for (Point by{0, -hand_reach}; by.y <= hand_reach; ++by.y) {
    for (by.x = -hand_reach; by.x <= hand_reach; ++by.x) {
      const int square = by.x * by.x + by.y * by.y;
      if (square >= least || !world.layout().contains(from + by) ||
          !wanted(world.layout().index(from + by)))
        continue;
      least = square;
      nearest = from + by;
    }
  }
  return nearest;
}

struct Joined {
  std::vector<Index> cells;
  bool anchored = false;  // whether they reach wall, a closed cell or the world's edge

  bool is_too_large() const { return cells.size() > max_piece_cells; }
};

// The fixed solids that are joined to `first`, or if `alike` those of its material. The search does
// not cross `cut`. It stops once they are too large, or unless `alike`, anchored.
Joined joined_to(Canvas canvas, const Pieces& pieces, Index first, bool alike, Rect cut = {});

// The fixed solids that are joined to one. If those reach wall, a closed cell or the world's edge,
// only its own material, so that a crate can be taken off the ground. Nothing if that is too large.
std::vector<Index> shape_at(Canvas canvas, const Pieces& pieces, Index first);

// A plank that only a post under `hub` joins to the ground, or nothing if there is none. A hub that
// is on the post is moved up into the plank.
std::vector<Index> plank_on_a_post(Canvas canvas, const Pieces& pieces, Point& hub);

}  // namespace sandlot
