#include "common/passes/retired/pressure_pass.hpp"

#include "common/passes/levelling/pouring.hpp"

namespace sandlot {

void PressurePass::run(const StepContext& step, bool everywhere) {
  size_t unbalanced = 0;
  for (const Body body : finder_.find(step.world, everywhere)) {
    if (unbalanced == surveys_.size()) surveys_.emplace_back();
    if (!survey_body(step, finder_, body, surveys_[unbalanced])) continue;
    step.keep_awake(body.front().first);
    ++unbalanced;
  }
  for (const Survey& survey : std::span(surveys_).first(unbalanced)) pour_body(step, survey);
}

void PressurePass::release_scratch(Rest /*rest*/) {
  finder_.release_lists();
  std::exchange(surveys_, {});
}

}  // namespace sandlot
