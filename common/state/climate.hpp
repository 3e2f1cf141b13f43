// What a room's settings do to its physics and its sky. A part of a simulation's state.
#pragma once

#include <string_view>

#include "common/base/chance.hpp"
#include "common/base/hash.hpp"
#include "common/rules/features.hpp"

namespace sandlot {

inline constexpr int max_wind = 10;
inline constexpr int normal_gravity = 4;
// In eighths of the normal speed.
inline constexpr int normal_speed = 8;
inline constexpr int fastest_speed = 4 * normal_speed;

// It changes only the look, so a room has one under any rules.
enum class Hour : uint8_t { dusk, day, night };
inline constexpr std::array<std::string_view, 3> hour_names{"dusk", "day", "night"};

struct Climate {
  int wind = 0;                  // steady, and to the right if it is positive
  int gravity = normal_gravity;  // in quarters
  bool solids_fall = true;       // when they lose their support
  int speed = normal_speed;      // of the room's clock; what a tick does is the same at any
  bool weight_breaks = false;    // beams and walls that bear too much
  bool weather = false;          // the sun lifts water, and clouds rain it
  bool open_edges = false;       // whatever is loose is lost at the edge of the world
  bool harmless = false;         // nothing hurts a character
  Hour hour = Hour::dusk;

  friend bool operator==(const Climate&, const Climate&) = default;

  // The settings that are on or off, in the order of their bits.
  static constexpr std::array<bool Climate::*, 5> all_switches() {
    return {&Climate::solids_fall, &Climate::weight_breaks, &Climate::weather, &Climate::open_edges,
            &Climate::harmless};
  }
  int switches() const {
    int bits = 0;
    for (int i = 0; const auto setting : all_switches()) bits |= int{this->*setting} << i++;
    return bits;
  }
  void set_switches(int bits) {
    for (int i = 0; const auto setting : all_switches()) this->*setting = (bits >> i++ & 1) != 0;
  }
  // With the settings that such rules lack turned off.
  Climate under(const Features& features) const {
    Climate kept = features.climate ? *this : Climate{.hour = hour};
    if (!features.fractures) kept.weight_breaks = false;
    if (!features.weather) kept.weather = kept.open_edges = false;
    if (!features.characters) kept.harmless = false;
    return kept;
  }

  static constexpr std::string_view name = "climate";
  void copy_from(const Climate& source) { *this = source; }
  static bool asleep() { return true; }  // a wind keeps the air awake
  void clear() { *this = {}; }
  Checksum checksum() const {
    return *this == Climate{}
               ? 0
               : scramble((speed + flags() / 2 * 256) * 65536 + (wind + max_wind) * 256 +
                          gravity * 2 + int{solids_fall} + 1);
  }
  template <class Stream>
  void transfer(Stream& stream) {
    stream.integer("the wind", wind, -max_wind, max_wind);
    stream.integer("the gravity", gravity, 0, normal_gravity);
    int bits = flags();
    stream.integer("the switches and the hour", bits, 0, (hour_names.size() << hour_shift) - 1);
    set_switches(bits);
    hour = static_cast<Hour>(bits >> hour_shift);
    stream.integer("the speed", speed, 1, fastest_speed);
  }

 private:
  // The hour is kept above the switches, so that a climate at dusk has the bytes that it always
  // had.
  static constexpr int hour_shift = 5;
  int flags() const { return switches() | static_cast<int>(hour) << hour_shift; }
};

}  // namespace sandlot
