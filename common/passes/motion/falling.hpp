// Straight down: falling through air and sinking through liquid.
//
// All of a row falls before any of it slides. These rules write only their own column, and beyond
// it read only the row above, so the order of cells within a row cannot matter. They are most of
// the work in a busy world: they are inline, avoid branching on chance, and leave it to the caller
// to call BulkWriter::moved_down().
#pragma once

#include <algorithm>

#include "common/passes/step_context.hpp"

namespace sandlot {

// Takes the speed off a cell that has hit the ground at `impact`, and may turn some of it sideways.
State land(const MaterialSpec& material, State state, int impact, Luck luck);

// The sideways speed, if any, with which a grain at `at` crumbles as the face of a cliff settles.
// Without this a cliff would lose only its lowest grain in each tick, and a pour would be a tower.
int crumble(const StepContext& step, Index at, Luck luck);

inline constexpr int min_scatter_speed = 7;

// Drops a loose cell that has `clearance` airy cells under it, and returns how far it went.
[[gnu::always_inline]] inline int fall(const StepContext& step, Planes planes, Dice dice, Index at,
                                       int clearance) {
  State state = planes.states[at];
  if (state.flying()) [[unlikely]] {
    return 0;
  }
  // Only one cell falls through a bubble in a tick, or the bubble would reach the surface at once.
  const Index under = at + planes.stride;
  if (planes.materials[under] != Material::empty && state.fall == 0 && step.has_moved(under))
      [[unlikely]] {
    return 0;
  }

  Luck luck = dice.luck(at, Purpose::column);
  const int speed = std::min(state.fall + 1, max_speed);
  const int distance = std::min(std::max(cells_at_speed(speed, luck), 1), clearance);
  const Index to = at + distance * planes.stride;

  // Runny liquid gives way, so it is for the flow pass to slow what plunges into it.
  const bool plunges =
      step.cushions != nullptr && step.cushions->contains(planes.materials[to + planes.stride]);
  const int allowed =
      speed_allowed_by(planes.states[to + planes.stride]) | (plunges ? INT8_MAX : 0);
  const int in_the_way = allowed | (distance == clearance ? 0 : INT8_MAX);
  state = state.falling_at(std::min(in_the_way, speed));
  if (in_the_way == 0) [[unlikely]] {
    const Index over = at - planes.stride;
    if (speed >= min_scatter_speed) {
      state = land(step.rules.spec(planes.materials[at]), state, speed, luck);
    } else if (step.rules.is_airy(planes.materials[over - 1]) !=
               step.rules.is_airy(planes.materials[over + 1])) {
      state.drift = clamp_speed(crumble(step, at, luck));
    }
  }
  planes.exchange(at, to, state);
  return distance;
}

// Lets a cell change places with the lighter one under it, and returns whether it did.
[[gnu::always_inline]] inline bool sink(const Ruleset& rules, Planes planes, Dice dice, Index at) {
  const Index under = at + planes.stride;
  const Odds ease = ease_of(rules.spec(planes.materials[at]).flow) *
                    ease_of(rules.spec(planes.materials[under]).flow);
  State state = planes.states[at];
  if (state.flying()) [[unlikely]] {
    return false;
  }
  const bool sinks = dice.luck(at, Purpose::column).chance(ease);
  state.fall = static_cast<int8_t>(state.fall * int{!sinks});
  planes.exchange(at, at + planes.stride * int{sinks}, state);
  return sinks;
}

}  // namespace sandlot
