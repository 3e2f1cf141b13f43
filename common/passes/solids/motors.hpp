// Motors, whether they turn a piece against the world or against another, and what they are doing.
//
// That is kept in the cell at a motor's hub. Its shade says whether a wire has switched it off, and
// its life whether it runs backwards and whether a player drives it.
#pragma once

#include "common/state/joints.hpp"

namespace sandlot {

struct Motor {
  Point hub;
  bool clockwise = true;  // unless it is reversed
  int reach = 0;          // of its rim
  JointId joint = 0;      // 0 for one that is mounted on the world
};

std::vector<Motor> motors_of(const World& world, const Pieces& pieces, const Joints& joints);

// A motor runs by itself until someone drives it. From then on it runs only while they do.
struct MotorState {
  static constexpr int automatic = 0;
  static constexpr int parked = 1;
  // Anything above `parked` is driven, and counts down to it, in case the driver has gone.
  static constexpr int just_driven = 7;
  static constexpr int ticks_per_count = 8;

  int setting = automatic;
  bool reversed = false;

  static constexpr MotorState of(State hub) { return {hub.life >> 2 & 7, (hub.life & 2) != 0}; }
  // The rest of the life is for dye.
  constexpr State in(State hub) const {
    hub.life = static_cast<uint8_t>((hub.life & ~30) | setting << 2 | int{reversed} << 1);
    return hub;
  }
};

// 1 if it is turning clockwise, -1 if the other way, and 0 if it stands.
int way_of(const World& world, const Motor& motor);

}  // namespace sandlot
