// The code that a material can have of its own, beyond what its columns say. A pack picks one by
// name. docs/packs.md says what each does.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sandlot {

// Compiled packs hold these by number, and the functions below rely on their order.
enum class Behaviour : uint8_t {
  none,
  // In every tick, in passes/behaviours/.
  shock,
  lightning,
  rocket,
  seed,
  sprout,
  plant,
  vine,
  ant,
  fish,
  virus,
  battery,
  inverter,
  cloner,
  drain,
  magma,
  vapour,
  walker,
  flier,
  swimmer,
  dye,
  // Twice a second, in passes/slow/.
  wet,
  soak,
  grass,
  algae,
  blossom,
  fruit,
  // Parts of circuits, in passes/machines/.
  diode,
  delay,
  latch,
  relay,
  crossing,
  button,
  toggle,
  heat_sensor,
  pressure_sensor,
  light_sensor,
  detector,
  // Machines that move things, in passes/machines/.
  sieve,
  filter,
  valve,
  piston,
  conveyor,
  magnet,
  cling,
  laser,
  beam,
  portal_in,
  portal_out,
  spring,
  // It does nothing itself. Lasers look for it.
  mirror,
  // Since version 3 of the rules.
  scrap,
  water_pump,
  vent,
};

inline constexpr auto behaviour_names = std::to_array<std::string_view>({
    "none",         "shock",    "lightning", "rocket", "seed",        "sprout",
    "plant",        "vine",     "ant",       "fish",   "virus",       "battery",
    "inverter",     "cloner",   "drain",     "magma",  "vapour",      "walker",
    "flier",        "swimmer",  "dye",       "wet",    "soak",        "grass",
    "algae",        "blossom",  "fruit",     "diode",  "delay",       "latch",
    "relay",        "crossing", "button",    "toggle", "heat-sensor", "pressure-sensor",
    "light-sensor", "detector", "sieve",     "filter", "valve",       "piston",
    "conveyor",     "magnet",   "cling",     "laser",  "beam",        "portal-in",
    "portal-out",   "spring",   "mirror",    "scrap",  "water-pump",  "vent",
});
static_assert(behaviour_names.size() == static_cast<size_t>(Behaviour::vent) + 1);

constexpr bool acts_every_tick(Behaviour b) { return b > Behaviour::none && b < Behaviour::wet; }
constexpr bool acts_slowly(Behaviour b) {
  return (b >= Behaviour::wet && b < Behaviour::diode) || b == Behaviour::scrap;
}
constexpr bool is_circuit_part(Behaviour b) {
  return b == Behaviour::battery || b == Behaviour::inverter ||
         (b >= Behaviour::diode && b < Behaviour::sieve);
}
constexpr bool is_actuator(Behaviour b) {
  return (b >= Behaviour::sieve && b < Behaviour::mirror) || b >= Behaviour::water_pump;
}

// Takes its input from iron, and gives its output to wire.
constexpr bool is_gate(Behaviour b) {
  return b == Behaviour::inverter || (b >= Behaviour::diode && b <= Behaviour::relay);
}
constexpr bool is_animal(Behaviour b) {
  return b == Behaviour::ant || b == Behaviour::fish ||
         (b >= Behaviour::walker && b <= Behaviour::swimmer);
}
// Whether a cell's life is the id of a material that it has learnt.
constexpr bool learns_a_material(Behaviour b) {
  return b == Behaviour::cloner || b == Behaviour::detector || b == Behaviour::filter ||
         b == Behaviour::scrap;
}

}  // namespace sandlot
