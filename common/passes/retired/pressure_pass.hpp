// The levelling of `classic`, which pours every body that is out of balance and knows nothing of
// air.
#pragma once

#include "common/passes/levelling/survey.hpp"
#include "common/passes/pass.hpp"

namespace sandlot {

class PressurePass final : public StepPass {
 public:
  explicit PressurePass(const World& world) : finder_(world) {}

  void run(const StepContext& step, bool everywhere) override;
  void release_scratch(Rest rest) override;

 private:
  BodyFinder finder_;
  std::vector<Survey> surveys_;  // kept for their capacity
};

}  // namespace sandlot
