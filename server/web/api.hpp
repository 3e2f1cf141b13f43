// The routes under /api. route_table.hpp lists them, and docs/scripting.md describes them.
#pragma once

#include <optional>

#include "server/web/answer_json.hpp"
#include "server/web/site.hpp"

namespace sandlot {

JobLane lane_of_api(const Request& request, const UrlPath& path);
Response respond_from_api(Site& site, const Request& request, const UrlPath& path);

// A request that has found its route, and is allowed.
struct Call {
  Site& site;
  const Request& request;
  Visitor visitor;
  UrlPath parameters;  // the parts of the path where the route has a *, without the room's name
  std::string room_name{};
  std::shared_ptr<RoomRunner> room{};
};

// Saves the call's room. Returns `status` once that is on disk, or 202 if it is still on its way.
int status_once_saved(const Call& call, int status);
std::shared_ptr<const Ruleset> rules_of_room(const Call& call);
Response json_response(const Json& value, int status = 200);
// For a struct of answers.hpp, or a list of them.
template <class Answer>
Response json_response(const Answer& answer, int status = 200) {
  return json_response(api::AnswerJson::of(answer), status);
}
Response png_response(std::string bytes);
Response file_response(std::string bytes);

// A request's JSON object. Each getter throws a Refusal that names the field and what it must be.
class JsonBody {
 public:
  using Fields = std::vector<std::string_view>;

  // Throws a Refusal if the body is no object, or has a field that is not among `fields`.
  JsonBody(const Request& request, const Fields& fields);
  // The same for an object within a body.
  JsonBody(Json json, const Fields& fields);

  const Json* find(const char* key) const;
  std::optional<bool> flag(const char* key) const;
  std::optional<int64_t> number(const char* key, int64_t min, int64_t max) const;
  std::optional<std::string> line(const char* key, size_t max_bytes = max_title_bytes) const;
  std::optional<size_t> choice(const char* key, std::span<const std::string_view> names) const;

 private:
  Json json_;
};

// The whole number in a field of the call's query. Throws a Refusal if it is out of range.
std::optional<int64_t> number_in_query(const Call& call, const char* key, int64_t min, int64_t max);
// The part of the world that the query's left, top, right and bottom give, or all of it.
Rect area_in_query(const Call& call, Size world);
// The call's room as it was at the body's `checkpoint` and `ticks`.
std::shared_ptr<const TaggedSimulation> requested_moment(const Call& call, const JsonBody& body);

// Makes a room that the caller owns, and answers with its name and its owner's key.
Response create_room_for(const Call& call, Settings settings, Snapshot world,
                         const std::string& wanted = {}, Opening opening = Opening::running);
// How the work or starter of this name is opened.
Opening opening_of(std::string_view id);
// `others`, and the fields of a room's settings.
JsonBody::Fields settings_fields_and(JsonBody::Fields others);
// Copies into `settings` the choices that the body holds. Throws a Refusal for one that makes no
// sense, or that the visitor may not make.
void apply_choices(const JsonBody& body, const Visitor& visitor, const Ruleset& rules,
                   Settings& settings);
// The rules whose materials the settings of the call's room may name.
std::shared_ptr<const Ruleset> rules_for_settings(const Call& call);

// The handlers in api_rooms.cpp.
Response server_info(const Call& call);
Response starter_picture(const Call& call);
Response starter_icon(const Call& call);
Response list_rooms(const Call& call);
Response list_rooms_for_host(const Call& call);
Response make_room(const Call& call);
Response room_status(const Call& call);
Response room_thumbnail(const Call& call);
Response export_scene(const Call& call);
Response export_image(const Call& call);
Response export_world(const Call& call);
Response load_world(const Call& call);
Response load_starter(const Call& call);
Response move_rules(const Call& call);

// The handlers in api_pack.cpp.
Response get_pack(const Call& call);
Response put_pack(const Call& call);
Response try_pack(const Call& call);
Response list_columns(const Call& call);
Response list_shipped_packs(const Call& call);
Response list_discoveries(const Call& call);

// The handlers in api_browser.cpp.
Response get_backup(const Call& call);
Response put_backup(const Call& call);
Response list_own_rooms(const Call& call);
Response check_key(const Call& call);

// The handlers in api_history.cpp.
Response list_checkpoints(const Call& call);
Response get_checkpoint(const Call& call);
Response name_checkpoint(const Call& call);
Response unname_checkpoint(const Call& call);
Response export_replay(const Call& call);
Response fork_moment(const Call& call);
Response restore_moment(const Call& call);
Response export_clip(const Call& call);
Response export_time_lapse(const Call& call);
Response film_progress(const Call& call);

// The handlers in api_instruments.cpp.
Response list_signs(const Call& call);
Response put_sign(const Call& call);
Response count_cells(const Call& call);
Response set_pace(const Call& call);

// The handlers in api_works.cpp.
Response publish_work(const Call& call);
Response begin_class(const Call& call);
Response list_works(const Call& call);
Response list_works_of_room(const Call& call);
Response list_works_of_maker(const Call& call);
Response get_work(const Call& call);
Response work_replay(const Call& call);
Response work_pack(const Call& call);
Response work_thumbnail(const Call& call);
Response work_picture(const Call& call);
Response remix_work(const Call& call);
Response change_work(const Call& call);
Response withdraw_work(const Call& call);
// How a remix credits the work of this id. Nothing if there is none, or the host removed it.
std::optional<api::Credit> credit_of(Site& site, const std::string& id);

// The handlers in api_courses.cpp.
Response list_characters(const Call& call);
Response get_course(const Call& call);
Response put_course_plan(const Call& call);
Response restart_run(const Call& call);
Response end_run(const Call& call);
Response list_times(const Call& call);
Response time_replay(const Call& call);
Response time_ghost(const Call& call);
Response remove_time_name(const Call& call);

// The handlers in api_opinions.cpp.
Response like_work(const Call& call);
Response unlike_work(const Call& call);
Response report_work(const Call& call);
Response list_reports(const Call& call);
Response dismiss_reports(const Call& call);

// The handlers in api_classes.cpp.
Response get_class(const Call& call);
Response join_class(const Call& call);
Response pause_class(const Call& call);
Response resume_class(const Call& call);
Response reset_class(const Call& call);
Response start_copy_again(const Call& call);
Response rename_copy(const Call& call);
// What the caller is told of a pupil's copy. Nothing once its class has ended.
std::optional<api::CopyOfClass> about_copy(const Call& call, const ClassCopy& copy, bool owner);
// The class in the call's path. Throws a Refusal unless the caller is its teacher.
PublishedWork own_class(const Call& call);

// The handler in api_class_files.cpp.
Response download_class(const Call& call);

// The handlers in api_removal.cpp.
Response preview_removal(const Call& call);
Response removal_picture(const Call& call);
Response apply_removal(const Call& call);
Response take_back_removal(const Call& call);
Response remove_work(const Call& call);

// The handlers in api_owner.cpp.
Response get_settings(const Call& call);
Response change_settings(const Call& call);
Response put_areas(const Call& call);
Response revoke_link(const Call& call);
Response list_people(const Call& call);
Response moderate_person(const Call& call);
Response delete_room(const Call& call);

}  // namespace sandlot
