// What a player may do with pieces, given the cells that are closed to them.
#pragma once

#include "common/brush/canvas.hpp"
#include "common/state/pieces.hpp"

namespace sandlot {

inline bool allows_all(Canvas canvas, const std::vector<Index>& cells) {
  return std::all_of(cells.begin(), cells.end(), [&](Index at) { return canvas.allows(at); });
}

// Past the most pieces that there may be, a new one makes the smallest crumble.
inline bool may_add_piece(Canvas canvas, const Pieces& pieces) {
  const std::vector<Piece>& all = pieces.all();
  const auto is_smaller = [](const Piece& a, const Piece& b) { return a.size() < b.size(); };
  return all.size() < max_pieces ||
         allows_all(canvas, *std::min_element(all.begin(), all.end(), is_smaller)->places);
}

// Whether these cells could turn full circle about `hub` and never be in a closed place.
inline bool may_swing(Canvas canvas, const std::vector<Index>& cells, Point hub) {
  if (canvas.closed() == nullptr) return true;
  int radius = 0;
  for (const Index at : cells) {
    const Point by = canvas.world().layout().point(at) - hub;
    while (radius * radius < by.x * by.x + by.y * by.y) ++radius;
  }
  const std::optional<Index> closed = canvas.closed()->cell_within(hub, radius + 1);
  return !closed || canvas.allows(*closed);
}

}  // namespace sandlot
