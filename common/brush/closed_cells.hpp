// The cells that a player may not change. Every tool writes through a Canvas, which asks here about
// each cell, so no tool needs rules of its own for protected areas.
#pragma once

#include <optional>
#include <vector>

#include "common/base/bitmap.hpp"

namespace sandlot {

class ClosedCells {
 public:
  ClosedCells(std::vector<Rect> rects, const Layout& layout);

  const std::vector<Rect>& rects() const { return rects_; }
  Size size() const { return layout_.size(); }  // of the world
  bool contains(Index at) const { return cells_.test(at); }
  bool contains_any(std::span<const Index> places) const;
  // A closed cell that is no further than `radius` from `centre`, if there is one.
  std::optional<Index> cell_within(Point centre, int radius) const;

  // Whether a change to this cell must be left out. If so, the place is noted.
  bool stops(Index at) {
    if (contains(at)) stopped_at_ = at;
    return contains(at);
  }
  // Where it last stopped something, so that the player can be told whose area that is.
  std::optional<Point> stopped_at() const;

 private:
  std::vector<Rect> rects_;
  Layout layout_;
  Bitmap cells_;
  std::optional<Index> stopped_at_;
};

}  // namespace sandlot
