// What a room's settings do to its physics. A part of a simulation's state.
#pragma once

#include <string_view>

#include "common/base/chance.hpp"
#include "common/base/hash.hpp"

namespace sandlot {

inline constexpr int max_wind = 10;
inline constexpr int normal_gravity = 4;
// In eighths of the normal speed.
inline constexpr int normal_speed = 8;
inline constexpr int fastest_speed = 4 * normal_speed;

struct Climate {
  int wind = 0;                  // steady, and to the right if it is positive
  int gravity = normal_gravity;  // in quarters
  bool solids_fall = true;       // when they lose their support
  int speed = normal_speed;      // of the room's clock; what a tick does is the same at any
  bool weight_breaks = false;    // beams and walls that bear too much

  friend bool operator==(const Climate&, const Climate&) = default;

  static constexpr std::string_view name = "climate";
  void copy_from(const Climate& source) { *this = source; }
  static bool asleep() { return true; }  // a wind keeps the air awake
  void clear() { *this = {}; }
  Checksum checksum() const {
    return *this == Climate{}
               ? 0
               : scramble((speed + int{weight_breaks} * 256) * 65536 + (wind + max_wind) * 256 +
                          gravity * 2 + int{solids_fall} + 1);
  }
  template <class Stream>
  void transfer(Stream& stream) {
    stream.integer("the wind", wind, -max_wind, max_wind);
    stream.integer("the gravity", gravity, 0, normal_gravity);
    int solids = int{solids_fall} + 2 * int{weight_breaks};
    stream.integer("how solids behave", solids, 0, 3);
    solids_fall = solids % 2 == 1;
    weight_breaks = solids >= 2;
    stream.integer("the speed", speed, 1, fastest_speed);
  }
};

}  // namespace sandlot
