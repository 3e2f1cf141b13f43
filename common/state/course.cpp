#include "common/state/course.hpp"

namespace sandlot {

constexpr size_t max_origin_bytes = size_t{12} << 20;

template <class Stream>
static void transfer(Stream& s, Goal& goal) {
  s.integer("a goal's kind", goal.kind, 0, goal_kind_names.size() - 1);
  for (int* side : {&goal.area.left, &goal.area.top, &goal.area.right, &goal.area.bottom})
    s.integer("a goal's area", *side, 0, max_world_side);
  s.text("a goal's material", goal.material, max_material_name_bytes);
  s.integer("a goal's amount", goal.amount, 0, max_course_cells);
}

template <class Stream>
static void transfer(Stream& s, Ink& ink) {
  s.text("an ink's material", ink.material, max_material_name_bytes);
  s.integer("an ink's cells", ink.cells, 1, max_course_cells);
}

template <class Stream>
static void transfer(Stream& s, Finisher& finisher) {
  transfer(s, finisher.player);
  s.integer("a time", finisher.ticks, 0, max_run_ticks);
}

template <class Stream>
void transfer(Stream& s, CoursePlan& plan) {
  transfer_optional(s, "a start", plan.start, [&](Point& p) { transfer_place(s, p); });
  size_t checkpoints = plan.checkpoints.size();
  s.integer("the number of checkpoints", checkpoints, 0, max_checkpoints);
  plan.checkpoints.resize(checkpoints);
  for (Point& p : plan.checkpoints) transfer_place(s, p);
  transfer_list(s, "the number of goals", plan.goals, max_goals);
  transfer_list(s, "the number of inks", plan.inks, max_inks);
  for (bool* use : {&plan.jet, &plan.digging, &plan.carrying}) transfer_flag(s, "a use", *use);
}
template void transfer(Writer&, CoursePlan&);
template void transfer(Reader&, CoursePlan&);

template <class Stream>
static void transfer(Stream& s, CourseRun& run) {
  s.integer("a run's phase", run.phase, 0, run_phase_names.size() - 1);
  s.integer("a time", run.ticks, 0, max_run_ticks);
  transfer(s, run.opener);
  s.integer("the goals met", run.met, 0, UINT8_MAX);
  for (const std::span<int> counts : {std::span<int>(run.cells_at_first), {run.ink_left}}) {
    for (int& cells : counts) s.integer("a run's cells", cells, 0, max_course_cells);
  }
  transfer_list(s, "the number of finishers", run.finishers, max_characters);
}

void Course::set_origin(Bytes origin) {
  origin_hash_ = origin.empty() ? 0 : hash_bytes(origin);
  origin_ = origin.empty() ? nullptr : std::make_shared<const Bytes>(std::move(origin));
}

Course Course::without_origin() const {
  Course copy = *this;
  copy.set_origin({});
  return copy;
}

size_t Course::ink_named(std::string_view material) const {
  const auto is_it = [&](const Ink& ink) { return ink.material == material; };
  return std::find_if(plan.inks.begin(), plan.inks.end(), is_it) - plan.inks.begin();
}

Checksum Course::checksum() const {
  if (!run && plan == CoursePlan{}) return 0;
  Writer out;
  without_origin().transfer(out);
  return hash_bytes(out.take()) + origin_hash_;
}

template <class Stream>
void Course::transfer(Stream& s) {
  int version = 1;
  s.integer("the course's version", version, 1, 1);
  sandlot::transfer(s, plan);
  transfer_optional(s, "a run", run, [&](CourseRun& each) { sandlot::transfer(s, each); });
  Bytes origin = origin_ ? *origin_ : Bytes();
  s.blob("a course's world", origin, max_origin_bytes);
  if constexpr (std::is_same_v<Stream, Reader>) set_origin(std::move(origin));
}
template void Course::transfer(Writer&);
template void Course::transfer(Reader&);

}  // namespace sandlot
