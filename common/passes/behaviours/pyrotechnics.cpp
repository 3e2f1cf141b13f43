// Nitro, lightning and rockets.
#include "common/passes/behaviours/behaviours.hpp"
#include "common/passes/blasts/blast.hpp"
#include "common/passes/motion/sideways.hpp"
#include "common/passes/reactions/fire.hpp"
#include "common/passes/reactions/react.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// A cell of lightning is the bolt's tip while its life is above this, with that many ticks more to
// run. At or below, it is the flash that the tip left, and counts down to nothing.
constexpr int flash_life = 9;
constexpr int bolt_cells_per_tick = 24;
constexpr int strike_depth = 7;
constexpr int strike_celsius = 2600;
constexpr int struck_ticks = 20;  // for which a conductor has power

// A rocket's life counts down from 255 as it climbs. Its shade is the colour of its burst.
constexpr int shortest_climb_ticks = 40;
constexpr int burst_radius = 6;

void put_lightning(const StepContext& step, Index at, int life, Luck& luck) {
  Cell cell = new_cell(step.rules, step.named.lightning, luck);
  cell.state.life = static_cast<uint8_t>(life);
  step.replace(at, cell);
}

// The bolt goes on into the ground a little way, as heat.
void ground(const StepContext& step, Index at, Luck& luck) {
  const Conduction kind = step.spec(at).conducts;
  if (step.handoffs.pulses != nullptr) {
    step.handoffs.pulses->strike(step, at);
  } else if (kind != Conduction::none && kind != Conduction::gate) {
    step.set_life(at, struck_ticks * timer_unit);
  }
  if (kind != Conduction::none) return;
  for (int depth = 0; depth < strike_depth; ++depth) {
    Cell cell = step.world.cell(at);
    if (step.rules.spec(cell.material).conductivity == 0) return;
    cell.heat = from_celsius(strike_celsius);
    step.world.put(at, cell);
    at = luck.chance(one_in(3)) ? at + luck.side() : step.below(at);
  }
}

void burst(const StepContext& step, Index at, Luck& luck) {
  const int hue = step.world.state(at).shade;
  step.become(at, step.named.smoke, luck);
  for (Point by{0, -burst_radius}; by.y <= burst_radius; ++by.y) {
    for (by.x = -burst_radius; by.x <= burst_radius; ++by.x) {
      const int far = by.x * by.x + by.y * by.y;
      if (far > burst_radius * burst_radius + 2) continue;
      const Index to = trace(step, at, by).end;
      if (step.world.material(to) != Material::empty) continue;
      Cell star = new_cell(step.rules, step.named.spark, luck);
      star.state.shade = static_cast<uint8_t>((hue * 5 + (far < 14 ? 5 : 0)) % shades);
      star.state.drift = clamp_speed(by.x * 3);
      star.state.fall = clamp_speed(by.y * 3);
      step.replace(to, star);
    }
  }
}

}  // namespace

void feel_shock(const StepContext& step, Index at) {
  const World& world = step.world;
  if (world.state(at).fall < max_speed) return;
  step.keep_awake(at);
  Index ahead = step.below(at);
  for (int i = 1; i < max_cells_per_tick && step.is_airy(ahead); ++i) {
    ahead = step.below(ahead);
  }
  if (!step.is_fluid(ahead) && !world.state(ahead).moving()) {
    detonate(step, at, step.spec(at).fuel.blast);
  }
}

void strike(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const int life = world.state(at).life;
  if (life <= 1) return step.replace(at, {});
  if (life <= flash_life + 1) {
    step.set_life(at, life - 1);
    return step.end_turn(at);
  }

  int lean = luck.side();
  for (int i = 0; i < bolt_cells_per_tick; ++i) {
    put_lightning(step, at, flash_life, luck);
    if (luck.chance(one_in(6))) lean = -lean;
    const bool forks = life > flash_life + 4 && luck.chance(one_in(45));
    if (forks && world.material(at - lean) == Material::empty) {
      put_lightning(step, at - lean, flash_life + luck.between(2, 4), luck);
    }
    const Index next = luck.chance(percent(35)) ? at + lean : step.below(at);
    if (!step.is_airy(next)) return ground(step, next, luck);
    if (step.rules.is_fuel(world.material(next))) return ignite(step, next, luck);
    at = next;
  }
  put_lightning(step, at, life - 1, luck);
}

void climb(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  State state = world.state(at);
  const int ticks_flown = 255 - state.life;
  const bool spent = ticks_flown > shortest_climb_ticks && luck.chance(one_in(18));
  // Under loose cells it changes places with them, and so rises out of a heap.
  if (!spent && state.life > 0 && step.is_loose(step.above(at))) {
    --state.life;
    return world.move(at, step.above(at), state);
  }
  const int sway = luck.below(10) < state.shade / 2 ? state.shade % 2 * 2 - 1 : 0;
  const Path path = trace(step, at, {sway, -std::min(1 + ticks_flown / 3, 5)});
  if (spent || state.life == 0 || path.end == at) return burst(step, at, luck);
  --state.life;
  world.move(at, path.end, state);
  if (world.material(at) == Material::empty) step.become(at, step.named.fire, luck);
}

}  // namespace sandlot
