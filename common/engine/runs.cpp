#include "common/engine/runs.hpp"

#include "common/engine/readings.hpp"
#include "common/engine/saved_cells.hpp"

namespace sandlot {
namespace {

constexpr int countdown_ticks = 3 * ticks_per_second;
// A checkpoint is taken by a character that passes within so many cells of it.
constexpr int checkpoint_reach = 8;

// The world's tick, its cells, and the parts that a run changes. With the same tick, every run has
// the same luck.
Bytes origin_of(Simulation& simulation) {
  Climate climate = simulation.climate();
  climate.speed = normal_speed;
  simulation.set_climate(climate);
  simulation.release_grips();
  World world = simulation.world();
  for_each_filled(world, [&](Index at) {
    if (world.material(at) == world.rules().named().body) world.put(at, {});
  });
  Writer out;
  out.varint(world.tick());
  write_cells(out, world);
  out.raw(simulation.save_these<Air, Flow, Pieces, Joints, Climate>());
  return out.take();
}

void go_back_to_origin(Simulation& simulation) {
  simulation.part<HeldBrushes>().assign({});
  simulation.part<TickState>().steps_once = false;
  const Course course = simulation.course();  // it keeps the bytes while the parts are loaded
  if (course.origin() == nullptr) return;
  World& world = simulation.world();
  World first(world.rules(), world.size());
  Reader in(*course.origin());
  const Tick tick = in.ranged("the tick", 0, max_stored_tick);
  if (!read_cells(in, first).empty() || in.failed()) return;
  world.set_tick(tick);
  for_each_point_in({0, 0, world.size().width, world.size().height}, [&](Point p) {
    if (world.cell(p) != first.cell(p)) world.put(p, first.cell(p));
  });
  const Signs signs = simulation.signs();
  const Characters characters = simulation.characters();
  (void)simulation.load_parts(in.raw("the parts", in.room()));
  simulation.signs() = signs;
  simulation.part<Characters>() = characters;
  simulation.part<Course>() = course;
  world.waking().wake_all(world.layout());
  simulation.forget_steps();
}

CourseRun& make_ready(Simulation& simulation) {
  go_back_to_origin(simulation);
  auto& course = simulation.part<Course>();
  const CoursePlan& plan = course.plan;
  CourseRun& run = course.run.emplace(CourseRun{});
  for (size_t i = 0; i < plan.goals.size(); ++i)
    run.cells_at_first[i] =
        std::min(cells_for(plan.goals[i], simulation.world()), max_course_cells);
  for (size_t i = 0; i < plan.inks.size(); ++i) run.ink_left[i] = plan.inks[i].cells;
  auto& characters = simulation.part<Characters>();
  if (!plan.start) characters.clear();
  for (Character& character : characters.all()) {
    character = {character.player, character.colour, plan.start.value_or(Point{})};
    bring_back(character, simulation.environment());
  }
  return run;
}

void set_going(Simulation& simulation, CourseRun& run) {
  run.phase = RunPhase::running;
  run.ticks = 0;
  simulation.part<TickState>().paused = false;
}

// Returns false if something that had to be kept has been lost.
bool judge_areas(const CoursePlan& plan, const World& world, CourseRun& run) {
  for (size_t i = 0; i < plan.goals.size(); ++i) {
    const Goal& goal = plan.goals[i];
    if (goal.kind == GoalKind::reach || (run.met >> i & 1) != 0) continue;
    const int cells = cells_for(goal, world);
    if (goal.kind == GoalKind::keep && cells * 10 < run.cells_at_first[i] * 9) return false;
    if ((goal.kind == GoalKind::fill ? cells : run.ticks) >= goal.amount) run.met |= 1 << i;
  }
  return true;
}

void pass_marks(const CoursePlan& plan, Character& character) {
  if (character.stance == Stance::out) return;
  for (const Point checkpoint : plan.checkpoints) {
    if (character.box().grown(checkpoint_reach).contains(checkpoint)) character.home = checkpoint;
  }
  for (size_t i = 0; i < plan.goals.size(); ++i) {
    if (plan.goals[i].kind == GoalKind::reach && plan.goals[i].area.overlaps(character.box()))
      character.reached |= 1 << i;
  }
}

}  // namespace

void MarkCourse::apply(const Target& target) const { target.simulation.part<Course>().plan = plan; }

void Restart::apply(const Target& target) {
  Simulation& simulation = target.simulation;
  if (!simulation.course().run) {
    if (!why_not_runnable(simulation).empty()) return;
    simulation.part<Course>().set_origin(origin_of(simulation));
  }
  make_ready(simulation);
}

void EndRun::apply(const Target& target) {
  Simulation& simulation = target.simulation;
  if (!simulation.course().run) return;
  make_ready(simulation);
  simulation.part<Course>().run.reset();
  simulation.part<Course>().set_origin({});
  simulation.part<TickState>().paused = true;
}

std::string fault_in_plan(const CoursePlan& plan, const World& world) {
  if (plan != CoursePlan{} && area_of(world.size()) > max_course_cells) {
    return "a course has at most as many cells as " + std::to_string(largest_course.width) + "×" +
           std::to_string(largest_course.height) + "; make it in a smaller room";
  }
  const auto is_outside = [&](Point p) { return !world.layout().contains(p); };
  if ((plan.start && is_outside(*plan.start)) ||
      std::any_of(plan.checkpoints.begin(), plan.checkpoints.end(), is_outside))
    return "the start and the checkpoints must be in the world";
  std::vector<std::string_view> named;
  for (const Goal& goal : plan.goals) {
    if (goal.area.within(world.size()).empty()) return "a goal must be in the world";
    if (goal.kind == GoalKind::reach) continue;
    named.emplace_back(goal.material);
    if (goal.amount < 1) return "a goal needs an amount of at least 1";
    const Rect area = goal.area.within(world.size());
    if (goal.kind == GoalKind::fill && goal.amount > area.width() * area.height())
      return "an area cannot be filled with more cells than it has";
    if (goal.kind == GoalKind::keep && goal.amount > max_run_ticks)
      return "a run lasts five minutes at most, so nothing can be kept for longer";
  }
  for (const Ink& ink : plan.inks) named.emplace_back(ink.material);
  for (const std::string_view name : named) {
    if (world.rules().find(name).value_or(Material::empty) == Material::empty || name == body_name)
      return "there is no material named '" + std::string(name) + "'";
  }
  return {};
}

std::string why_not_runnable(const Simulation& simulation) {
  const CoursePlan& plan = simulation.course().plan;
  if (plan.goals.empty()) return "a course needs a goal";
  for (const Goal& goal : plan.goals) {
    if (goal.kind == GoalKind::reach && !plan.start) return "a course with a flag needs a start";
    if (goal.kind == GoalKind::reach && plan.start && goal.area.overlaps(box_on(*plan.start)))
      return "the start must be clear of the flag";
    if (goal.kind == GoalKind::keep && cells_for(goal, simulation.world()) == 0)
      return "there is no " + goal.material + " where it is to be kept";
  }
  return fault_in_plan(plan, simulation.world());
}

// It goes back to the origin once more, so that a file which was saved ready and then changed gives
// no head start.
void open_run(Simulation& simulation, PlayerId player) {
  CourseRun& run = make_ready(simulation);
  run.opener = player;
  if (simulation.characters().all().size() <= 1) return set_going(simulation, run);
  run.phase = RunPhase::countdown;
  run.ticks = countdown_ticks;
}

void judge_run(Simulation& simulation) {
  auto& course = simulation.part<Course>();
  if (!course.run) return;
  CourseRun& run = *course.run;
  if (run.phase == RunPhase::countdown && --run.ticks <= 0) return set_going(simulation, run);
  if (run.phase != RunPhase::running || simulation.paused()) return;

  run.ticks = std::min(run.ticks + 1, max_run_ticks);
  if (!judge_areas(course.plan, simulation.world(), run)) {
    run.phase = RunPhase::over;
    return;
  }
  const int every_goal = (1 << course.plan.goals.size()) - 1;
  // Returns whether the player is done.
  const auto finish = [&](PlayerId player, int reached) {
    const auto is_theirs = [&](const Finisher& other) { return other.player == player; };
    if (std::any_of(run.finishers.begin(), run.finishers.end(), is_theirs)) return true;
    if ((reached | run.met) != every_goal || run.finishers.size() >= max_characters) return false;
    run.finishers.push_back({player, run.ticks});
    return true;
  };
  std::vector<Character>& characters = simulation.part<Characters>().all();
  bool all_are_done = !characters.empty() || course.plan.start || finish(run.opener, 0);
  for (Character& character : characters) {
    pass_marks(course.plan, character);
    all_are_done = finish(character.player, character.reached) && all_are_done;
  }
  if (all_are_done || run.ticks == max_run_ticks) run.phase = RunPhase::over;
}

int cells_for(const Goal& goal, const World& world) {
  const std::optional<Material> material = world.rules().find(goal.material);
  return material ? count_materials(world, goal.area.within(world.size()))[id_of(*material)] : 0;
}

int ink_used(const Course& course) {
  int used = 0;
  for (size_t i = 0; i < course.plan.inks.size() && course.run; ++i)
    used += course.plan.inks[i].cells - course.run->ink_left[i];
  return used;
}

Checksum key_of_course(const Simulation& simulation) {
  const World& world = simulation.world();
  CoursePlan plan = simulation.course().plan;
  Writer out;
  transfer(out, plan);
  for (const uint64_t field :
       {simulation.course().origin_hash(), world.rules().id(), uint64_t{world.seed()},
        static_cast<uint64_t>(world.size().width), static_cast<uint64_t>(world.size().height)})
    out.varint(field);
  return hash_bytes(out.take());
}

}  // namespace sandlot
