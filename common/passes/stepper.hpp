// Advances a world by one tick, by running the passes that its ruleset lists. A step is a pure
// function of the physical state, the rules, the tick and the seed.
#pragma once

#include "common/passes/air/air_pass.hpp"
#include "common/passes/bodies.hpp"
#include "common/passes/flow/levelling.hpp"
#include "common/passes/heat.hpp"
#include "common/passes/machines/machines_pass.hpp"
#include "common/passes/pressure.hpp"
#include "common/passes/slow/slow_pass.hpp"
#include "common/passes/solids/severance.hpp"
#include "common/passes/solids/shifting.hpp"
#include "common/passes/vector/scan.hpp"

namespace sandlot {

enum class StepperKind : uint8_t {
  fast,       // vector scans, and no work where nothing can change
  reference,  // the same rules on every cell; the fast stepper must always equal it
};

// A stepper keeps caches about one world under one ruleset, and must take every step that the world
// takes from then.
class Stepper {
 public:
  explicit Stepper(const World& world, StepperKind kind = StepperKind::fast);

  StepperKind kind() const { return kind_; }
  // Whether nothing slow is still to happen in a world that is asleep.
  bool idle() const { return slow_.idle(); }
  // Call it when the world's tick has been moved on without a step.
  void note_skip() { slow_.note_skip(); }
  // With `mixtures`, the world must keep tags.
  void step(const Physics& physics, Mixtures* mixtures = nullptr);

 private:
  void run(Pass pass, const StepContext& step);

  StepperKind kind_;
  Scanner scanner_;
  HeatPass heat_;
  BodyFinder bodies_;
  Pressure pressure_;
  AirPass air_;
  FlowPass flow_;
  Levelling levelling_;
  Shifting shifting_;
  Severance severance_;
  SlowPass slow_;
  MachinesPass machines_;
};

}  // namespace sandlot
