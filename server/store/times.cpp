#include "server/store/times.hpp"

#include "common/scene/courses.hpp"
#include "server/limits.hpp"
#include "server/steady_clock.hpp"

namespace sandlot {
namespace {

// Empty if the work is no course. A built-in one may change with the program, and its old times
// are then left out.
std::string key_of_work(Store& store, const std::string& work) {
  if (const Starter* built_in = find_course(work)) return to_hex(key_of(*built_in));
  std::vector<Row> rows = store.query("SELECT course FROM courses WHERE id = $1", {work});
  return rows.empty() ? "" : rows[0].text(0);
}

}  // namespace

void put_course(Store& store, const std::string& work, Checksum key) {
  store.query("INSERT INTO courses VALUES ($1, $2)", {work, to_hex(key)});
}

void put_time(Store& store, const std::string& work, const FinishedRun& run) {
  const std::string key = to_hex(run.course);
  if (key != key_of_work(store, work)) return;
  store.query("DELETE FROM course_times WHERE id = $1 AND course <> $2", {work, key});
  store.query(
      "INSERT INTO course_times VALUES (" + placeholders(12) +
          ", 0) ON CONFLICT (id, player) DO UPDATE SET run = excluded.run, "
          "name = excluded.name, colour = excluded.colour, ticks = excluded.ticks, "
          "ink = excluded.ink, at = excluded.at, heading = excluded.heading, "
          "page = excluded.page, ghost = excluded.ghost "
          "WHERE (excluded.ticks, excluded.ink) < (course_times.ticks, course_times.ink)",
      {work, run.player, key, random_letters(10), run.profile.name, int64_t{run.profile.colour},
       int64_t{run.ticks}, int64_t{run.ink}, unix_now(), run.header, run.page, run.ghost});
  store.query(
      "DELETE FROM course_times WHERE id = $1 AND run NOT IN "
      "(SELECT run FROM course_times WHERE id = $1 ORDER BY ticks, ink, at, run LIMIT $2)",
      {work, max_times_kept});
}

std::vector<CourseTime> times_of(Store& store, const std::string& work) {
  std::vector<CourseTime> times;
  for (Row& row : store.query("SELECT run, player, name, colour, ticks, ink, at, nameless "
                              "FROM course_times WHERE id = $1 AND course = $2 "
                              "ORDER BY ticks, ink, at, run",
                              {work, key_of_work(store, work)})) {
    times.push_back({row.text(0),
                     row.text(1),
                     {row.number(7) != 0 ? "" : row.text(2), static_cast<uint32_t>(row.number(3))},
                     row.number(4),
                     row.number(5),
                     row.number(6)});
  }
  return times;
}

std::optional<FinishedRun> run_of_time(Store& store, const std::string& work,
                                       const std::string& id) {
  std::vector<Row> rows = store.query(
      "SELECT colour, heading, page, ghost FROM course_times WHERE id = $1 AND run = $2",
      {work, id});
  if (rows.empty()) return std::nullopt;
  Row& row = rows[0];
  return FinishedRun{.player = "",
                     .profile = {"", static_cast<uint32_t>(row.number(0))},
                     .header = row.bytes(1),
                     .page = row.bytes(2),
                     .ghost = row.bytes(3)};
}

void remove_name_of_time(Store& store, const std::string& work, const std::string& id) {
  store.query("UPDATE course_times SET name = '', nameless = 1 WHERE id = $1 AND run = $2",
              {work, id});
}

}  // namespace sandlot
