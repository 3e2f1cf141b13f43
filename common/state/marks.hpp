// What some materials keep in a cell's life or shade: a stain, dampness, strength and power.
#pragma once

#include "common/rules/ruleset.hpp"
#include "common/state/cell.hpp"

namespace sandlot {

// The life of a cell that can be dyed has a bit each for red, yellow and blue, and one for damp.
inline constexpr int stain_shift = 5;
inline constexpr int damp_bit = 1;
constexpr int stain_of(State state) { return state.life >> stain_shift; }
constexpr bool is_damp(State state) { return (state.life & damp_bit) != 0; }
// Wood is never damp, so in wood that bit marks a living tree, which animals can walk behind.
inline constexpr int living_wood = damp_bit;

// A cell that has been made from `source`, with the dye of that too.
inline Cell stained_as(const Ruleset& rules, Cell made, const Cell& source) {
  const MaterialSet& dyeable = rules.sets().dyeable;
  if (rules.features().thorough_changes && dyeable.contains(made.material) &&
      dyeable.contains(source.material))
    made.state.life |= stain_of(source.state) << stain_shift;
  return made;
}

// A solution's shade says how much of a whole cell of it is dissolved in this one, in sixteenths.
inline constexpr int full_strength = shades;
constexpr int strength_of(State state) { return state.shade + 1; }

// The life of a conductor or a part of a circuit, under rules with circuits.
inline constexpr int powered_bit = 1;  // for a gate, its input
inline constexpr int timer_unit = 2;
inline constexpr int timer_bits = 63 * timer_unit;
inline constexpr int output_bit = 128;
constexpr bool is_powered(State state) { return (state.life & powered_bit) != 0; }
constexpr int timer_of(State state) { return (state.life & timer_bits) / timer_unit; }

// The life of a conductor under rules without circuits: the ticks until a pulse has passed.
inline constexpr int pulse_ticks = 6;
constexpr int pulse_countdown(State state) { return state.life & 31; }

// Whether a gate, a button or a toggle gives power.
constexpr bool gives_power(Behaviour behaviour, State state) {
  if (behaviour == Behaviour::inverter) return !is_powered(state);
  if (behaviour == Behaviour::diode) return is_powered(state);
  if (behaviour == Behaviour::button) return timer_of(state) > 0;
  return (state.life & output_bit) != 0;
}

// A machine that a wire has switched off has its darkest shade, and no other has.
constexpr bool is_switched_off(const MaterialSpec& s, State state) {
  return s.switched && state.shade == 0;
}

// A structural solid has no speeds. Under rules with support its `fall` says that nobody drew it
// where it is, and under rules with fractures its `drift` is how far a crack in it has gone. A
// sprout uses both to steer by, and has always grown.
inline constexpr int crack_stages = 6;
inline bool needs_support(const Ruleset& rules, const Cell& solid) {
  return rules.features().support && rules.sets().structural.contains(solid.material) &&
         (solid.state.fall != 0 || rules.sets().sprouts.contains(solid.material));
}
inline void mark_as_needing_support(const Ruleset& rules, Cell& solid) {
  if (!rules.sets().sprouts.contains(solid.material)) solid.state.fall = 1;
}
inline int crack_stage_of(const Ruleset& rules, const Cell& cell) {
  const bool can_crack = rules.features().fractures &&
                         rules.sets().structural.contains(cell.material) &&
                         !rules.sets().sprouts.contains(cell.material);
  return can_crack ? cell.state.drift : 0;
}

// Converts a cell's state from one version of the rules to another, which may give its shade or its
// life a new meaning.
constexpr State marked_afresh(State state, const MaterialSpec& before, const MaterialSpec& after) {
  if (after.solvent && !before.solvent) state.shade = full_strength - 1;
  if (after.switched && !before.switched && state.shade == 0) state.shade = 1;
  if (after.behaviour != before.behaviour || after.conducts != before.conducts)
    state.life = after.lifetime.ticks > 0 ? state.life : static_cast<uint8_t>(after.life);
  return state;
}

}  // namespace sandlot
