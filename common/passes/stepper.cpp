#include "common/passes/stepper.hpp"

#include "common/passes/air/wind.hpp"
#include "common/passes/blast.hpp"
#include "common/passes/convection.hpp"
#include "common/passes/impacts.hpp"
#include "common/passes/smothering.hpp"
#include "common/passes/sweep.hpp"

namespace sandlot {

constexpr Tick scratch_life_ticks = 4 * ticks_per_second;

Stepper::Stepper(const World& world, StepperKind kind)
    : kind_(kind),
      scanner_(best_scanner()),
      heat_(world.rules()),
      bodies_(world.layout()),
      flow_(world.layout()),
      levelling_(world.layout()),
      slow_(world) {}

void Stepper::step(const Physics& physics, Mixtures* mixtures) {
  World& world = physics.world;
  Air& air = physics.air;
  if (kind_ == StepperKind::fast && world.asleep() && air.asleep() && physics.pieces.asleep() &&
      idle()) {
    world.set_tick(world.tick() + 1);
    return;
  }
  Queues queues;
  const StepContext step(physics, queues, mixtures);
  world.begin_step();
  for (const Pass pass : world.rules().passes()) run(pass, step);
  world.end_step();
  air.count_tick(world.asleep());

  // Lists that are kept for their capacity would each grow, for ever, to the most they have held.
  if (world.asleep() || world.tick() % scratch_life_ticks == 0) {
    heat_.release_lists();
    pressure_ = {};
    bodies_.release_lists();
    levelling_.release_lists();
  }
  if (world.asleep()) {
    flow_.release_lists();
    shifting_.release_lists();
    severance_.release_lists();
  }
  if (world.asleep() && air.asleep()) air_.release();
}

void Stepper::run(Pass pass, const StepContext& step) {
  const bool fast = kind_ == StepperKind::fast;
  const auto sweep = [&](SweepParts parts) {
    fast ? sweep_awake(step, scanner_, parts) : sweep_everything(step, parts);
  };
  const auto bodies = [&] {
    return fast ? bodies_.find_awake(step.world, scanner_) : bodies_.find_all(step.world);
  };
  const bool needs_gravity = pass == Pass::flow || pass == Pass::levelling ||
                             pass == Pass::impacts || pass == Pass::convection;
  if (needs_gravity && step.climate.gravity == 0) {
    flow_.forget();
    return bodies_.forget();
  }
  switch (pass) {
    case Pass::heat:
      return fast ? heat_.run_awake(step) : heat_.run_everywhere(step);
    case Pass::sweep:
      return sweep({});
    case Pass::blasts:
      return set_off_blasts(step);
    case Pass::pressure:
      return pressure_.level(step, bodies_, bodies());
    case Pass::reactions:
      return sweep({.motion = false});
    case Pass::flow:
      return flow_.run(step, !fast);
    case Pass::levelling:
      levelling_.wake_held_bodies(step.world);
      bodies_.leave_out(flow_.carried());
      return levelling_.level(step, bodies_, bodies(), flow_);
    case Pass::motion:
      return sweep({.reactions = false});
    case Pass::convection:
      return convect(step, !fast);
    case Pass::impacts:
      return dig_craters(step, !fast);
    case Pass::pieces:
      return shifting_.run(step, !fast);
    case Pass::severance:
      return severance_.run(step);
    case Pass::slow:
      return slow_.run(step, !fast);
    case Pass::smothering:
      return smother_fires(step, !fast);
    case Pass::machines:
      return machines_.run(step, !fast);
    case Pass::air:
      return air_.run(step, !fast);
    case Pass::wind:
      push_loose_cells(step, air_);
      float_loose_cells(step, air_, !fast);
      return carry_gases(step, air_);
  }
}

}  // namespace sandlot
