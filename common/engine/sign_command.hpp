#pragma once

#include "common/brush/brush.hpp"
#include "common/state/signs.hpp"

namespace sandlot {

// Puts up a sign, in place of any at its cell. A blank one takes that down.
struct PutSign {
  Sign sign;

  static constexpr CommandTraits traits{Sender::writer,      Hold::unchanged,
                                        UndoStep::of_signs,  IfLost::given_up,
                                        InRemoval::left_out, {&Features::signs, "signs need"}};
  static Tools tools() { return {Tool::sign}; }
  Rect reach() const { return swept_box(0, sign.at, sign.at); }
  // A sign is sent to everyone, and on the cells feed all the others go with it.
  static int64_t cost(Size /*world*/) { return 1'000'000; }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, PutSign& put) {
    transfer(s, put.sign);
  }
  friend bool operator==(const PutSign&, const PutSign&) = default;
};

// Moves the sign at one cell to another, in place of any there.
struct MoveSign {
  Point from;
  Point to;

  static constexpr CommandTraits traits = PutSign::traits;
  static Tools tools() { return PutSign::tools(); }
  Rect reach() const { return swept_box(0, from, to); }
  static int64_t cost(Size world) { return PutSign::cost(world); }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, MoveSign& move) {
    transfer(s, move.from);
    transfer(s, move.to);
  }
  friend bool operator==(const MoveSign&, const MoveSign&) = default;
};

}  // namespace sandlot
