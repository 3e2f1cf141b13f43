// The routes for a room's characters and its course, and for the times of a published course.
#include "common/engine/runs.hpp"
#include "server/formats/replay_file.hpp"
#include "server/store/times.hpp"
#include "server/web/api.hpp"

namespace sandlot {
namespace {

api::Place place_answer(Point p) { return {p.x, p.y}; }

// Each of the objects in an array of a body.
std::vector<JsonBody> objects_in(const JsonBody& body, const char* key, size_t most,
                                 const JsonBody::Fields& fields) {
  const Json* list = body.find(key);
  if (list == nullptr) return {};
  if (!list->is_array() || list->size() > most) {
    throw Refusal{Refusal::invalid,
                  std::string(key) + " must be a list of at most " + std::to_string(most)};
  }
  std::vector<JsonBody> objects;
  for (const Json& item : *list) objects.emplace_back(item, fields);
  return objects;
}

int needed_number(const JsonBody& body, const char* key, int least, int most) {
  const std::optional<int64_t> number = body.number(key, least, most);
  if (!number) throw Refusal{Refusal::invalid, std::string(key) + " is missing"};
  return static_cast<int>(*number);
}

CoursePlan plan_in(const JsonBody& body) {
  const auto along = [](const JsonBody& in, const char* key) {
    return needed_number(in, key, 0, max_world_side);
  };
  const auto place = [&](const JsonBody& in) { return Point{along(in, "x"), along(in, "y")}; };
  const auto material = [](const JsonBody& in) {
    return in.line("material", max_material_name_bytes).value_or("");
  };
  CoursePlan plan{.jet = body.flag("jet").value_or(true),
                  .digging = body.flag("digging").value_or(true),
                  .carrying = body.flag("carrying").value_or(true)};
  if (const Json* start = body.find("start"); start != nullptr && !start->is_null())
    plan.start = place(JsonBody(*start, {"x", "y"}));
  for (const JsonBody& each : objects_in(body, "checkpoints", max_checkpoints, {"x", "y"}))
    plan.checkpoints.push_back(place(each));
  for (const JsonBody& each :
       objects_in(body, "goals", max_goals,
                  {"kind", "left", "top", "right", "bottom", "material", "amount"})) {
    plan.goals.push_back(
        {static_cast<GoalKind>(each.choice("kind", goal_kind_names).value_or(0)),
         {along(each, "left"), along(each, "top"), along(each, "right"), along(each, "bottom")},
         material(each),
         static_cast<int>(each.number("amount", 0, max_course_cells).value_or(0))});
  }
  for (const JsonBody& each : objects_in(body, "inks", max_inks, {"material", "cells"}))
    plan.inks.push_back({material(each), needed_number(each, "cells", 1, max_course_cells)});
  return plan;
}

Response command_course(const Call& call, const Command& command) {
  call.room->ask([&](Room& room) {
    room.controls().command_course(call.visitor, command);
    room.hurry();
  });
  return {.status = status_once_saved(call, 204)};
}

PublishedWork course_in_path(const Call& call) {
  PublishedWork work = call.site.works.get(call.parameters[0]);
  if (!work.is_course) throw Refusal{Refusal::not_found, "that work is not a course"};
  return work;
}

FinishedRun run_in_path(const Call& call) {
  const std::string work = course_in_path(call).id;
  const std::string& id = call.parameters[1];
  std::optional<FinishedRun> run =
      room_name(id) == id ? run_of_time(call.site.rooms.store(), work, id) : std::nullopt;
  if (!run) throw Refusal{Refusal::not_found, "there is no such time, or it has been beaten"};
  return std::move(*run);
}

}  // namespace

Response list_characters(const Call& call) {
  return json_response(call.room->ask([](Room& room) {
    std::vector<api::Character> list;
    for (const Character& character : room.simulation().characters().all()) {
      list.push_back({place_answer(character.feet()), character.player,
                      room.name_of(character.player), character.colour, character.health});
    }
    return list;
  }));
}

Response get_course(const Call& call) {
  const Course course =
      call.room->ask([](Room& room) { return room.simulation().course().without_origin(); });
  const CoursePlan& plan = course.plan;
  api::Course answer{.jet = plan.jet, .digging = plan.digging, .carrying = plan.carrying};
  if (plan.start) answer.start = place_answer(*plan.start);
  for (const Point at : plan.checkpoints) answer.checkpoints.push_back(place_answer(at));
  for (const auto& [kind, area, material, amount] : plan.goals)
    answer.goals.push_back({kind, area.left, area.top, area.right, area.bottom, material, amount});
  answer.inks = plan.inks;
  if (course.run)
    answer.run = api::Run{course.run->phase, course.run->ticks, course.run->finishers};
  return json_response(answer);
}

Response put_course_plan(const Call& call) {
  const JsonBody body(
      call.request, {"start", "checkpoints", "goals", "inks", "jet", "digging", "carrying", "run"});
  return command_course(call, MarkCourse{plan_in(body)});
}
Response restart_run(const Call& call) { return command_course(call, Restart{}); }
Response end_run(const Call& call) { return command_course(call, EndRun{}); }

Response list_times(const Call& call) {
  std::vector<api::Time> list;
  for (const CourseTime& time : times_of(call.site.rooms.store(), course_in_path(call).id)) {
    list.push_back({time.id, time.profile.name, time.profile.colour, time.ticks, time.ink, time.at,
                    !time.player.empty() && time.player == call.visitor.player});
  }
  return json_response(list);
}

Response time_replay(const Call& call) {
  const FinishedRun run = run_in_path(call);
  std::string file(replay_header);
  file.append(run.header.begin(), run.header.end());
  read_replay(call.site.works.file(call.parameters[0], WorkFile::replay), [&](Record record) {
    if (!std::holds_alternative<Keyframe>(record)) return;
    const Bytes keyframe = pack(std::move(record));
    file.append(keyframe.begin(), keyframe.end());
  });
  file.append(run.page.begin(), run.page.end());
  return file_response(std::move(file));
}

Response time_ghost(const Call& call) {
  const FinishedRun run = run_in_path(call);
  api::Ghost ghost{run.profile.colour, ticks_per_ghost_frame, {}};
  for (Reader in(run.ghost); in.room() > 0 && !in.failed();) {
    const auto next = [&] { return in.ranged("a ghost", 0, INT32_MAX); };
    ghost.frames.push_back(
        {static_cast<double>(next()) / 16, static_cast<double>(next()) / 16, next()});
  }
  return json_response(ghost);
}

Response remove_time_name(const Call& call) {
  const PublishedWork work = course_in_path(call);
  if (!work.belongs_to(call.visitor))
    throw Refusal{Refusal::forbidden, "only its maker or the host can do that"};
  run_in_path(call);
  remove_name_of_time(call.site.rooms.store(), work.id, call.parameters[1]);
  return {.status = 204};
}

}  // namespace sandlot
