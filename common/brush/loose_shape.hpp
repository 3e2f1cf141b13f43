// A shape that is loose from the moment that it is drawn.
#pragma once

#include "common/brush/brush.hpp"

namespace sandlot {

// Only the cells that it paints come loose, whatever they touch.
struct LooseShape : Shape {
  static constexpr CommandTraits traits{
      Sender::drawer,     Hold::unchanged,     UndoStep::own,
      IfLost::sent_again, InRemoval::left_out, {&Features::pieces, "loose pieces need"}};
  Tools tools() const { return Shape::tools().with(Tool::hand); }
  int64_t cost(Size world) const { return Shape::cost(world) + int64_t{max_piece_cells}; }
  void apply(const Target& target) const;
};

}  // namespace sandlot
