// What the hand does to solids.
#pragma once

#include "common/brush/brush.hpp"

namespace sandlot {

enum class Handling : uint8_t {
  grab,  // takes hold of the piece there, or moves the hand if it holds one
  let_go,
  loosen,  // makes a piece of the shape there, or frees a piece from its pin or a joint
  pin,     // makes a piece that turns about that cell, on the world or as hinge.hpp says
  motor,   // the same, and it is driven; on a motor, this reverses it
};

enum class Deed : uint8_t {
  nothing,
  wake,  // a piece that is loose already
  grab,
  loosen,
  free,        // from the world, or from `joint`
  mount,       // on the world
  hinge,       // on the partner
  change_hub,  // of `joint`, or of a mount, to a pin or a motor, or to run the other way
};

// What a press would do. The page shows this beforehand.
struct HandPlan {
  Deed deed = Deed::nothing;
  Point at{};  // the cell that is held, or the hub
  std::vector<Index> cells{};
  std::vector<Index> partner{};
  Point on_partner{};
  JointId joint = 0;
};

// It leaves alone a piece that has a closed cell, takes closed cells for fixed ground, and mounts
// nothing that could swing into them.
struct Handle {
  Handling handling = Handling::grab;
  Point at;
  static constexpr CommandTraits traits{
      Sender::drawer,   Hold::unchanged,     UndoStep::of_the_hand,
      IfLost::given_up, InRemoval::left_out, {&Features::pieces, "the hand needs"}};
  Tools tools() const { return handling == Handling::let_go ? Tools{} : Tools{Tool::hand}; }
  static Rect reach() { return anywhere; }
  int64_t cost(Size /*world*/) const {
    return handling > Handling::let_go ? int64_t{max_piece_cells} : 0;
  }
  // If it would do nothing, the canvas is told why.
  HandPlan plan(Canvas canvas, const Pieces& pieces, const Joints& joints) const;
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Handle& handle) {
    s.integer("the handling", handle.handling, 0, static_cast<int>(Handling::motor));
    transfer(s, handle.at);
  }
  friend bool operator==(const Handle&, const Handle&) = default;
};

}  // namespace sandlot
