// The cells that have been written since a ChangeLog last collected them.
#pragma once

#include "common/base/bitmap.hpp"

namespace sandlot {

class Writes {
 public:
  explicit Writes(const Layout& layout) : cells_(layout) {}

  const Bitmap& cells() const { return cells_; }
  bool any() const { return maybe_any_ && cells_.any(); }

  void add(Strip strip, uint64_t cells) {
    cells_.add(strip, cells);
    maybe_any_ = true;
  }
  void add(const Bitmap& cells) {
    cells_.add(cells);
    maybe_any_ = true;
  }
  void clear() {
    cells_.clear();
    maybe_any_ = false;
  }

 private:
  Bitmap cells_;
  bool maybe_any_ = false;  // false only if cells_ is empty, which is slower to ask
};

}  // namespace sandlot
