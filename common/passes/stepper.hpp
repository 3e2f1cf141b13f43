// Advances a world by one tick, by running the passes that its ruleset lists. A step is a pure
// function of the physical state, the rules, the tick and the seed.
#pragma once

#include <memory>
#include <vector>

#include "common/passes/pass.hpp"

namespace sandlot {

enum class StepperKind : uint8_t {
  fast,       // vector scans, and no work where nothing can change
  reference,  // the same rules on every cell; the fast stepper must always equal it
};

// The passes that do nothing in most worlds. client-web/wasm/CMakeLists.txt names the function of
// each.
constexpr bool is_seldom(Pass pass) {
  return pass == Pass::machines || pass == Pass::particles || pass == Pass::pull ||
         pass == Pass::sticking || pass == Pass::weather || pass == Pass::stress ||
         pass == Pass::joints;
}

// A stepper keeps caches about one world under one ruleset, and must take every step that the world
// takes from then.
class Stepper {
 public:
  explicit Stepper(const World& world, StepperKind kind = StepperKind::fast);

  // False only in a page that has yet to load their code. They are then skipped.
  static inline bool has_seldom_passes = true;

  StepperKind kind() const { return kind_; }
  // Whether no pass has anything left to do in a world that is asleep.
  bool idle() const;
  // Call it when the world's tick has been moved on without a step.
  void note_skip();
  // With `mixtures`, the world must keep tags.
  void step(const Physics& physics, Mixtures* mixtures = nullptr);
  // Those of the last step. They are no part of the state: characters feel them in the same tick.
  std::span<const Detonation> detonations() const { return detonations_; }

 private:
  std::vector<Detonation> detonations_;
  StepperKind kind_;
  std::vector<std::unique_ptr<StepPass>> passes_;  // in the order that they run
};

}  // namespace sandlot
