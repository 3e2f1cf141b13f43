// The shape of every pass. A Stepper makes one of each pass that its world's rules list.
//
// A pass may remember things from tick to tick only as a cache: a new pass, made for the same
// world, must give the same cells.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// How much of a world is at rest, from least to most.
enum class Rest : uint8_t { none, cells, cells_and_air };

class StepPass {
 public:
  StepPass() = default;
  StepPass(const StepPass&) = delete;
  StepPass& operator=(const StepPass&) = delete;
  virtual ~StepPass() = default;

  // With `everywhere`, it tries every cell and trusts no cache. That defines the pass; without, it
  // must give the same cells from looking only where something can happen.
  virtual void run(const StepContext& step, bool everywhere) = 0;
  // A chance to free scratch memory, which would otherwise stay at the largest that it has been. It
  // comes after any step that leaves the cells asleep, and every few seconds besides.
  virtual void release_scratch(Rest rest) = 0;

  // False while it may yet act in a world that is asleep.
  virtual bool idle() const { return true; }
  // The world's tick has been moved on without a step.
  virtual void note_skip() {}
};

// A pass that is one function, and keeps nothing from tick to tick.
class StatelessPass final : public StepPass {
 public:
  using Function = void (*)(const StepContext& step, bool everywhere);

  explicit StatelessPass(Function function) : function_(function) {}

  void run(const StepContext& step, bool everywhere) override { function_(step, everywhere); }
  void release_scratch(Rest /*rest*/) override {}

 private:
  Function function_;
};

}  // namespace sandlot
