// The room's course, and the run of it that is under way. All of it is in extra.wasm.
#include "client-web/wasm/bridge.hpp"
#include "common/engine/runs.hpp"

namespace sandlot {
namespace {

int percent_of_goal(const Simulation& simulation, const CourseRun& run, size_t number) {
  const Goal& goal = simulation.course().plan.goals[number];
  if (goal.kind == GoalKind::reach) {
    const Character* own = simulation.characters().of(client().welcome().player);
    return own != nullptr ? 100 * (own->reached >> number & 1) : 0;
  }
  if ((run.met >> number & 1) != 0) return 100;
  const int whole = goal.kind == GoalKind::fill ? goal.amount : run.cells_at_first[number];
  return std::min(100 * cells_for(goal, simulation.world()) / std::max(whole, 1), 100);
}

}  // namespace

// One item. Needs ready().
SANDLOT_EXPORT JsonList<CourseInfo> course_info() {
  const Simulation& simulation = client().shown();
  const CoursePlan& plan = simulation.course().plan;
  CourseInfo info{{},       plan.checkpoints, plan.goals,    plan.inks,
                  plan.jet, plan.digging,     plan.carrying, {}};
  if (plan.start) info.start = {*plan.start};
  if (const std::optional<CourseRun>& run = simulation.course().run) {
    RunInfo& told = info.run.emplace_back(RunInfo{
        run->phase, run->ticks, {}, {run->ink_left.begin(), run->ink_left.end()}, run->finishers});
    for (size_t i = 0; i < plan.goals.size(); ++i)
      told.percents.push_back(percent_of_goal(simulation, *run, i));
  }
  return output_json<CourseInfo>({info});
}

// The ticks of the run, as of the moment at which the player's character is shown. Needs ready().
SANDLOT_EXPORT int course_ticks() {
  const Simulation& simulation = client().shown();
  const std::optional<CourseRun>& run = simulation.course().run;
  if (!run || run->phase < RunPhase::running) return 0;
  const Tick ahead = std::max<Tick>(client().clock().input_tick() - simulation.tick(), 0);
  return run->ticks + static_cast<int>(run->phase == RunPhase::running ? ahead : 0);
}

SANDLOT_EXPORT void restart_course() { client().command(Restart{}); }

// Sets off a run that has no characters, with nothing drawn yet.
SANDLOT_EXPORT void open_course() {
  for (const Buttons buttons : {go_up, Buttons{0}}) client().hold_buttons(buttons);
}

}  // namespace sandlot
