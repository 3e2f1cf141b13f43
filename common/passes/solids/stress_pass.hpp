// In a room where weight breaks things, a beam or a wall that bears too much cracks at its worst
// place. The crack deepens for as long as that lasts, and after a second or two it gives way.
#pragma once

#include "common/passes/pass.hpp"

namespace sandlot {

class StressPass final : public StepPass {
 public:
  explicit StressPass(const World& world)
      : has_news_(world.holds_any(world.rules().sets().structural)) {}

  void run(const StepContext& step, bool everywhere) override;
  void release_scratch(Rest /*rest*/) override {}
  bool idle() const override { return !has_news_; }

 private:
  bool has_news_;  // whether anything has changed since the last look
};

}  // namespace sandlot
