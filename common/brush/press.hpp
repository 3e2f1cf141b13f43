// Pressing a button or a toggle with the pointer.
#pragma once

#include "common/brush/brush.hpp"

namespace sandlot {

// A button stays down for half a second, so a client that holds one sends this again.
struct Press {
  Point at;
  static constexpr CommandTraits traits{Sender::presser,     Hold::unchanged,
                                        UndoStep::none,      IfLost::given_up,
                                        InRemoval::left_out, {&Features::circuits, "buttons need"}};
  static Tools tools() { return {}; }
  static Rect reach() { return {}; }  // the buttons in a protected area are there to be pressed
  static int64_t cost(Size world) { return area_of(world) / 32; }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Press& press) {
    transfer(s, press.at);
  }
  friend bool operator==(const Press&, const Press&) = default;
};

bool can_be_pressed(const World& world, Point at);
// Does nothing unless it can be.
void press_switch(World& world, Point at);

}  // namespace sandlot
