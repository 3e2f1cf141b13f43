// Which stroke made each cell, for undo. A tag moves with its cell, and no rule reads one.
//
// A cell that turns into another keeps its tag. One that appears in an empty place gets the pen's:
// the tag of whoever is painting, or of the cell whose turn it is.
#pragma once

#include <utility>

#include "common/base/geometry.hpp"
#include "common/base/plane.hpp"
#include "common/state/cell.hpp"

namespace sandlot {

class Tags {
 public:
  // Until this is called there are none, and they cost no memory.
  void keep(const Layout& layout) { tags_.resize(layout.padded_cells()); }
  bool are_kept() const { return !tags_.empty(); }

  // These need tags to be kept.
  Tag of(Index at) const { return tags_[at]; }
  void set(Index at, Tag tag) { tags_[at] = tag; }
  Tag* plane(Index at) { return &tags_[at]; }
  const Tag* plane(Index at) const { return &tags_[at]; }

  Tag pen() const { return pen_; }
  void set_pen(Tag tag) { pen_ = tag; }

  // These do nothing if tags are not kept.
  void take_pen_from(Index at) {
    if (are_kept()) pen_ = tags_[at];
  }
  void mark_with_pen(Index at) {
    if (are_kept()) tags_[at] = pen_;
  }
  void exchange(Index a, Index b) {
    if (are_kept()) std::swap(tags_[a], tags_[b]);
  }

 private:
  Plane<Tag> tags_;
  Tag pen_ = 0;
};

}  // namespace sandlot
