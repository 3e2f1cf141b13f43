// Which cells are awake, and which have had their turn in this tick.
//
// A cell can act only if it or a neighbour has changed, so the fast stepper looks nowhere else. To
// wake too many cells costs time and changes nothing; to end a cell's turn is part of the rules.
#pragma once

#include "common/base/bitmap.hpp"

namespace sandlot {

class Waking {
 public:
  explicit Waking(const Layout& layout)
      : moved_(layout), stirred_(layout), restless_(layout), heat_stirred_(layout) {}

  // Cells whose turn in this tick is over.
  const Bitmap& moved() const { return moved_; }
  // Cells that changed in the last tick or since, or asked to be kept awake.
  const Bitmap& stirred() const { return stirred_; }
  // Cells whose temperature changed in the last tick, or may in the next.
  Bitmap& heat_stirred() { return heat_stirred_; }
  const Bitmap& heat_stirred() const { return heat_stirred_; }
  // Whether no step, at any tick, could change a cell.
  bool asleep() const { return asleep_; }

  // What Bitmap's functions of the same names say of the cells that have moved or are stirred.
  Rect changed_rows() const { return stirred_.rows().united(moved_.rows()); }
  uint64_t changed_columns(int y) const { return stirred_.columns(y) | moved_.columns(y); }
  uint64_t changed_columns_near(int y) const {
    return stirred_.columns_near(y) | moved_.columns_near(y);
  }
  uint64_t changed_cells(Strip strip) const { return stirred_.cells(strip) | moved_.cells(strip); }
  uint64_t changed_cells_near(Strip strip) const {
    return stirred_.cells_near(strip) | moved_.cells_near(strip);
  }

  // A cell whose turn has ended is awake in the next tick.
  void end_turn(Index at) { moved_.set(at); }
  void end_turns(Strip strip, uint64_t cells) { moved_.add(strip, cells); }
  void end_turns_of_run(Index first, int count) { moved_.set_run(first, count); }
  // For the passes that are still to come in this tick.
  void wake_now(Index at) { stirred_.set(at); }
  // For the next tick: the cell could have acted, and chance alone held it back.
  void keep_awake(Index at) { restless_.set(at); }
  void keep_awake(Strip strip, uint64_t cells) { restless_.add(strip, cells); }
  // For this tick and the next.
  void wake(Strip strip, uint64_t cells) {
    stirred_.add(strip, cells);
    restless_.add(strip, cells);
    asleep_ = false;
  }
  // Between steps, these make the next look at every cell, or at those awake in `other`.
  void wake_all(const Layout& layout);
  void wake_like(const Waking& other);
  // Or at none.
  void sleep();

  // Between steps.
  template <class Stream>
  void mirror(Stream& s) {
    s.copy(stirred_);
    s.copy(heat_stirred_);
    s.copy(asleep_);
  }

  void begin_step() { restless_.clear(); }
  void end_step();

 private:
  Bitmap moved_;
  Bitmap stirred_;
  Bitmap restless_;  // becomes part of stirred_ when the step ends
  Bitmap heat_stirred_;
  bool asleep_ = true;  // stirred_ and heat_stirred_ are both empty
};

}  // namespace sandlot
