// Straight down: falling through air and sinking through liquid.
//
// All of a row falls before any of it slides. These rules write only their own column, and beyond
// it read only the row above, so the order of cells within a row cannot matter. They are most of
// the work in a busy world: they are inline, avoid branching on chance, and leave it to the stepper
// to end the turns of what moved.
#pragma once

#include <algorithm>

#include "common/sim/step.hpp"

namespace sandlot {

// A fall looks one cell further than it can go, to see what it lands on.
inline constexpr int max_clearance = max_cells_per_tick + 1;

// Takes the speed off a cell that has hit the ground, and may turn some of it sideways.
State land(Material material, State state, Luck& luck);

// The sideways speed, if any, with which a grain at `at` crumbles as the face of a cliff settles.
// Without this a cliff would lose only its lowest grain in each tick, and a pour would be a tower.
int crumble(const Step& step, Index at, Luck& luck);

inline constexpr int min_scatter_speed = 7;

// A cell goes no faster than the one that it has run into. One that is thrown will soon be gone.
constexpr int speed_allowed_by(State in_the_way) {
  return in_the_way.fall < 0 ? max_speed : in_the_way.fall;
}

// Drops a loose cell that has `clearance` airy cells under it, and returns how far it went.
[[gnu::always_inline]] inline int fall(const Step& step, Index at, int clearance) {
  World& world = step.world;
  State state = world.state(at);
  if (state.flying()) return 0;
  // A bubble is passed by one cell a tick, or it would be at the surface at once.
  const Index under = step.below(at);
  if (world.material(under) != Material::empty && state.fall == 0 && world.moved().test(under)) {
    return 0;
  }

  Luck luck = step.dice.luck(at, Purpose::column);
  state.fall = static_cast<int8_t>(std::min(state.fall + 1, max_speed));
  const int distance = std::clamp(cells_at_speed(state.fall, luck), 1, clearance);
  const Index to = at + distance * world.stride();

  const int in_the_way =
      distance == clearance ? speed_allowed_by(world.state(step.below(to))) : max_speed;
  if (in_the_way > 0) {
    state.fall = static_cast<int8_t>(std::min<int>(in_the_way, state.fall));
  } else if (state.fall >= min_scatter_speed) {
    state = land(world.material(at), state, luck);
  } else {
    const Index over = step.above(at);
    const bool exposed = is_airy(world.material(over - 1)) != is_airy(world.material(over + 1));
    state.fall = 0;
    if (exposed) state.drift = clamp_speed(crumble(step, at, luck));
  }
  world.exchange(at, to, state);
  return distance;
}

// Lets a cell change places with the lighter one under it, and returns whether it did.
inline bool sink(const Step& step, Index at) {
  World& world = step.world;
  const Index under = step.below(at);
  const Odds ease = spec(world.material(at)).flow * spec(world.material(under)).flow;
  Luck luck = step.dice.luck(at, Purpose::column);
  State state = world.state(at);
  const bool sinks = luck.chance(state.flying() ? Odds{} : ease * percent(80));
  state.fall = sinks ? int8_t{0} : state.fall;
  world.exchange(at, sinks ? under : at, state);
  return sinks;
}

}  // namespace sandlot
