// Blowing: the air under a moving pointer takes on its speed.
#pragma once

#include "common/brush/brush.hpp"

namespace sandlot {

// The page blows at least so widely, since the air has no detail finer than a block.
inline constexpr int min_blow_radius = 8;

// The pointer went from `from` to `to` in about a tick.
struct Blow {
  int radius = 0;
  Point from;
  Point to;
  static constexpr CommandTraits traits{Sender::drawer,      Hold::unchanged,
                                        UndoStep::swept,     IfLost::given_up,
                                        InRemoval::left_out, {&Features::air, "wind needs"}};
  static Tools tools() { return {Tool::wind}; }
  Rect reach() const { return swept_box(radius, from, to); }
  int64_t cost(Size world) const { return swept_cells(radius, from, to, world); }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Blow& blow) {
    s.integer("the radius", blow.radius, 0, max_brush_radius);
    transfer(s, blow.from);
    transfer(s, blow.to);
  }
  friend bool operator==(const Blow&, const Blow&) = default;
};

}  // namespace sandlot
