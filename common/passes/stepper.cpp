#include "common/passes/stepper.hpp"

#include <algorithm>

#include "common/passes/registry.hpp"

namespace sandlot {

constexpr Tick scratch_life_ticks = 4 * ticks_per_second;

Stepper::Stepper(const World& world, StepperKind kind) : kind_(kind) {
  for (const Pass pass : world.rules().passes()) passes_.push_back(make_pass(pass, world));
}

bool Stepper::idle() const {
  return std::all_of(passes_.begin(), passes_.end(), [](const auto& pass) { return pass->idle(); });
}

void Stepper::note_skip() {
  for (const auto& pass : passes_) pass->note_skip();
}

void Stepper::step(const Physics& physics, Mixtures* mixtures) {
  World& world = physics.world;
  Air& air = physics.air;
  const bool everywhere = kind_ == StepperKind::reference;
  detonations_.clear();
  if (!everywhere && world.asleep() && air.asleep() && physics.flow.asleep() &&
      physics.pieces.asleep() && idle()) {
    world.set_tick(world.tick() + 1);
    return;
  }
  Handoffs handoffs;
  const StepContext step(physics, handoffs, mixtures);
  world.begin_step();
  for (size_t i = 0; i < passes_.size(); ++i) {
    handoffs.effort = 0;
    if (has_seldom_passes || !is_seldom(world.rules().passes()[i]))
      passes_[i]->run(step, everywhere);
  }
  world.end_step();
  detonations_ = std::move(handoffs.detonations);
  air.count_tick(world.asleep());

  if (!world.asleep() && world.tick() % scratch_life_ticks != 0) return;
  const Rest rest = !world.asleep() ? Rest::none : air.asleep() ? Rest::cells_and_air : Rest::cells;
  for (const auto& pass : passes_) pass->release_scratch(rest);
}

}  // namespace sandlot
