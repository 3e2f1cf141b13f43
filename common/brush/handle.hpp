// What the hand does to solids.
#pragma once

#include "common/brush/brush.hpp"

namespace sandlot {

// A finger need not be exact, and a piece may be moving.
inline constexpr int hand_reach = 6;

enum class Handling : uint8_t {
  grab,  // takes hold of the piece there, or moves the hand if it holds one
  let_go,
  loosen,  // makes a piece of the shape there
  pin,     // the same, and it turns about that cell
  motor,   // the same, and it is driven; on a motor, this reverses it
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
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Handle& handle) {
    s.integer("the handling", handle.handling, 0, static_cast<int>(Handling::motor));
    transfer(s, handle.at);
  }
  friend bool operator==(const Handle&, const Handle&) = default;
};

}  // namespace sandlot
