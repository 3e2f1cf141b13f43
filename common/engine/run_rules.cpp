#include "common/engine/run_rules.hpp"

namespace sandlot {

std::string_view objection_in_run(const Course& course, const Ruleset& rules,
                                  const Command& command) {
  if (!course.run || only_lifts(command) || is_the_rooms_own(command) || is<Move>(command) ||
      is<Leave>(command) || is<Restart>(command) || is<EndRun>(command) || is<Drag>(command))
    return {};
  const CoursePlan& plan = course.plan;
  if (is<Spawn>(command)) return plan.start ? "" : "this course has no characters";
  if (course.is_in(RunPhase::countdown)) return "wait for the countdown";
  bool allowed = false;
  if (const auto* wield = std::get_if<Wield>(&command)) {
    allowed = wield->use == Wielding::dig ? plan.digging : plan.carrying;
  } else if (const auto* stroke = std::get_if<Stroke>(&command)) {
    const Brush brush = stroke->brush;
    allowed = brush.tool() == Tool::brush && rules.has(brush.material) &&
              course.ink_named(rules.spec(brush.material).name) < plan.inks.size();
  } else if (is<Press>(command)) {
    allowed = !plan.start;  // or else that is for a character to do
  } else {
    return "that must wait until the run is stopped";
  }
  return allowed ? "" : "this course does not allow that";
}

bool opens_a_run(const Command& command) {
  const auto* move = std::get_if<Move>(&command);
  return move != nullptr ? move->buttons != 0
                         : is<Stroke>(command) || is<Wield>(command) || is<Press>(command);
}

}  // namespace sandlot
