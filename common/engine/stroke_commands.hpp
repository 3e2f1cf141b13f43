// The commands that put a brush down, move it and lift it.
#pragma once

#include "common/brush/brush.hpp"

namespace sandlot {

// Paints from `from` to `to`. The brush then stays down at `to`, and pours there on every tick.
struct Stroke {
  Brush brush;
  Point from;
  Point to;

  static constexpr CommandTraits traits{Sender::drawer,       Hold::begun,
                                        UndoStep::while_held, IfLost::sent_again,
                                        InRemoval::left_out,  any_rules};
  Tools tools() const { return {brush.tool()}; }
  Rect reach() const { return swept_box(brush.radius, from, to); }
  int64_t cost(Size world) const { return swept_cells(brush.radius, from, to, world); }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Stroke& stroke) {
    transfer(s, stroke.brush);
    transfer(s, stroke.from);
    transfer(s, stroke.to);
  }
  friend bool operator==(const Stroke&, const Stroke&) = default;
};

// Short for a Stroke that starts where the player's brush is down, with that brush. The room spells
// it out first, so its tools and its cost are that Stroke's.
struct Drag {
  Point by;

  static constexpr CommandTraits traits{Sender::drawer,   Hold::begun,         UndoStep::while_held,
                                        IfLost::given_up, InRemoval::left_out, any_rules};
  static Tools tools() { return {}; }
  static Rect reach() { return anywhere; }
  static int64_t cost(Size /*world*/) { return 0; }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Drag& drag) {
    constexpr int longest = max_coordinate + stroke_margin;
    s.integer("dx", drag.by.x, -longest, longest);
    s.integer("dy", drag.by.y, -longest, longest);
  }
  friend bool operator==(const Drag&, const Drag&) = default;
};

struct Lift {
  static constexpr CommandTraits traits{Sender::anyone,     Hold::only_ended, UndoStep::none,
                                        IfLost::sent_again, InRemoval::kept,  any_rules};
  static void apply(const Target& /*target*/) {}
  friend bool operator==(const Lift&, const Lift&) = default;
};

// A Lift that the server makes for a player who has gone or fallen silent. It lets go of their
// character's buttons too.
struct Drop {
  static constexpr auto traits = CommandTraits::of_the_room(Sender::room, Hold::only_ended);
  static void apply(const Target& target);
  friend bool operator==(const Drop&, const Drop&) = default;
};

// A Lift that stands in for an input which the room did not allow.
struct Refused {
  static constexpr auto traits = CommandTraits::of_the_room(Sender::room, Hold::only_ended);
  static void apply(const Target& /*target*/) {}
  friend bool operator==(const Refused&, const Refused&) = default;
};

// A brush that is down.
struct HeldBrush {
  PlayerId player{};
  Brush brush;
  Point at;

  template <class Stream>
  friend void transfer(Stream& s, HeldBrush& held) {
    transfer(s, held.player);
    transfer(s, held.brush);
    transfer(s, held.at);
  }
  friend bool operator==(const HeldBrush&, const HeldBrush&) = default;
};

}  // namespace sandlot
