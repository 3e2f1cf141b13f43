// What makes a world a course, and the run of it that is under way. A part of a simulation's state,
// so a run is predicted, saved and played back like anything else.
#pragma once

#include <memory>

#include "common/base/time.hpp"
#include "common/state/characters.hpp"

namespace sandlot {

inline constexpr size_t max_goals = 8;
inline constexpr size_t max_checkpoints = 16;
inline constexpr size_t max_inks = 4;
inline constexpr int max_run_ticks = 5 * 60 * ticks_per_second;
// A run keeps a copy of its world, which is sent to everyone who joins.
inline constexpr Size largest_course{1024, 576};
inline constexpr int max_course_cells = largest_course.width * largest_course.height;

enum class GoalKind : uint8_t {
  reach,  // a character must touch the area
  fill,   // the area must come to hold `amount` cells of the material
  keep,   // it must keep nine tenths of the material that it begins with, for `amount` ticks
};
inline constexpr std::array<std::string_view, 3> goal_kind_names{"reach", "fill", "keep"};

struct Goal {
  GoalKind kind = GoalKind::reach;
  Rect area;
  std::string material{};
  int amount = 0;
  friend bool operator==(const Goal&, const Goal&) = default;
};

// So many cells of a material may be drawn in a run, by all of its players together.
struct Ink {
  std::string material;
  int cells = 0;
  friend bool operator==(const Ink&, const Ink&) = default;
};

struct CoursePlan {
  std::optional<Point> start{};  // with none, it is played without characters
  std::vector<Point> checkpoints{};
  std::vector<Goal> goals{};
  std::vector<Ink> inks{};
  bool jet = true;
  bool digging = true;
  bool carrying = true;
  friend bool operator==(const CoursePlan&, const CoursePlan&) = default;
};
template <class Stream>
void transfer(Stream& s, CoursePlan& plan);

// The world stands still until the run is `running`.
enum class RunPhase : uint8_t { ready, countdown, running, over };
inline constexpr std::array<std::string_view, 4> run_phase_names{"ready", "countdown", "running",
                                                                 "over"};

struct Finisher {
  PlayerId player{};
  int ticks = 0;
};

struct CourseRun {
  RunPhase phase = RunPhase::ready;
  int ticks = 0;      // so far, or left of the countdown
  PlayerId opener{};  // whose input began it
  uint8_t met = 0;    // a bit for each goal that has been filled or kept
  std::array<int, max_goals> cells_at_first{};
  std::array<int, max_inks> ink_left{};
  std::vector<Finisher> finishers{};  // the fastest first
};

class Course {
 public:
  CoursePlan plan;
  std::optional<CourseRun> run;

  // The world as every run of it begins, in the bytes of engine/runs.cpp. Null while there is no
  // run, and on the cells feed.
  const Bytes* origin() const { return origin_.get(); }
  Checksum origin_hash() const { return origin_hash_; }
  void set_origin(Bytes origin);
  Course without_origin() const;

  bool is_in(RunPhase phase) const { return run && run->phase == phase; }
  bool holds_the_world() const { return run && run->phase < RunPhase::running; }
  // Whether a character may do what a field of the plan says.
  bool permits(bool CoursePlan::*use) const { return !run || plan.*use; }
  // The place of a material in the plan's inks, or past their end.
  size_t ink_named(std::string_view material) const;

  static constexpr std::string_view name = "course";
  void copy_from(const Course& source) { *this = source; }
  bool asleep() const { return !is_in(RunPhase::running); }
  void clear() { *this = {}; }
  Checksum checksum() const;
  template <class Stream>
  void transfer(Stream& s);

 private:
  std::shared_ptr<const Bytes> origin_;
  Checksum origin_hash_ = 0;
};

}  // namespace sandlot
