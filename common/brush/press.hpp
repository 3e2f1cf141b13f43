// Pressing a button or a toggle with the pointer.
#pragma once

#include "common/state/world.hpp"

namespace sandlot {

// A button stays down for half a second, so a client that holds one sends this again.
struct Press {
  Point at;
  friend bool operator==(const Press&, const Press&) = default;
};

bool can_be_pressed(const World& world, Point at);
void press(World& world, const Press& command);

}  // namespace sandlot
