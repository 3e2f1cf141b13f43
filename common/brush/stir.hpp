// Stirring: what is loose under a moving pointer takes on its speed.
#pragma once

#include "common/brush/brush.hpp"

namespace sandlot {

// The page stirs at least so widely, since flow would blur anything narrower away.
inline constexpr int min_stir_radius = 6;

// The pointer went from `from` to `to` in about a tick.
struct Stir {
  int radius = 0;
  Point from;
  Point to;
  static constexpr CommandTraits traits{
      Sender::drawer,   Hold::unchanged,     UndoStep::swept,
      IfLost::given_up, InRemoval::left_out, {&Features::momentum, "stirring needs"}};
  static Tools tools() { return {Tool::stir}; }
  Rect reach() const { return swept_box(radius, from, to); }
  int64_t cost(Size world) const { return swept_cells(radius, from, to, world); }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Stir& stir) {
    s.integer("the radius", stir.radius, 0, max_brush_radius);
    transfer(s, stir.from);
    transfer(s, stir.to);
  }
  friend bool operator==(const Stir&, const Stir&) = default;
};

}  // namespace sandlot
