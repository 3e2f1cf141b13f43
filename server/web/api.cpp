#include "server/web/api.hpp"

#include <algorithm>

#include "common/base/unicode.hpp"

namespace sandlot {
namespace {

struct Route {
  std::string_view method;
  std::string_view path;
  Response (*answer)(const Call&);
  // If set, the first * is a room, which is loaded and must give the visitor this privilege.
  std::optional<Privilege> privilege{};
  double cost = 0;  // against the address's exports a minute
  Effort effort = Effort::light;
};

constexpr auto routes = std::to_array<Route>({
    {"GET", "server", server_info, {}, 0, Effort::none},
    {"GET", "starters/*/thumbnail.png", starter_picture, {}, 0, Effort::heavy},
    {"GET", "starters/*/icon.png", starter_icon, {}, 0, Effort::heavy},
    {"GET", "admin/rooms", list_rooms_for_host},
    {"GET", "browser/backup", get_backup, {}, 0, Effort::none},
    {"POST", "browser/backup", put_backup, {}, 0, Effort::none},
    {"POST", "browser/rooms", list_own_rooms, {}, 1},
    {"POST", "rooms/*/check-key", check_key, {}, 0.1},
    {"GET", "works", list_works, {}, 0.05},
    {"GET", "works/*", get_work},
    {"GET", "works/*/replay", work_replay},
    {"GET", "works/*/thumbnail.png", work_thumbnail},
    {"GET", "works/*/picture.png", work_picture},
    {"POST", "works/*/remix", remix_work, {}, 3, Effort::heavy},
    {"PATCH", "works/*", change_work, {}, 0.1},
    {"DELETE", "works/*", withdraw_work, {}, 0.1},
    {"GET", "classes/*", get_class},
    {"POST", "classes/*/join", join_class, {}, 1, Effort::heavy},
    {"POST", "classes/*/pause", pause_class, {}, 1, Effort::heavy},
    {"POST", "classes/*/reset", reset_class, {}, 10, Effort::heavy},
    {"GET", "classes/*/worlds.zip", download_class, {}, 10, Effort::heavy},
    {"GET", "rooms", list_rooms},
    {"POST", "rooms", make_room},
    {"GET", "rooms/*/thumbnail.png", room_thumbnail, {}, 0, Effort::heavy},  // checks for itself,
                                                                             // to load nothing
    {"GET", "rooms/*", room_status, Privilege::see},
    {"GET", "rooms/*/scene.txt", export_scene, Privilege::see, 1, Effort::heavy},
    {"GET", "rooms/*/image.png", export_image, Privilege::see, 1, Effort::heavy},
    {"GET", "rooms/*/world.sandlot", export_world, Privilege::see, 1, Effort::heavy},
    {"GET", "rooms/*/pack", get_pack, Privilege::see, 0.02},
    {"GET", "rooms/*/materials", list_columns, Privilege::see, 0.1},
    {"PUT", "rooms/*/pack", put_pack, Privilege::manage, 1, Effort::heavy},
    {"PUT", "rooms/*/pack/trial", try_pack, Privilege::manage, 0.05, Effort::heavy},
    {"GET", "rooms/*/history", list_checkpoints, Privilege::see},
    {"GET", "rooms/*/history/*", get_checkpoint, Privilege::see, 0.02},
    {"GET", "rooms/*/replay", export_replay, Privilege::see, 3},
    {"POST", "rooms/*/fork", fork_moment, Privilege::fork, 3, Effort::heavy},
    {"GET", "rooms/*/clip.gif", export_clip, Privilege::see, 30, Effort::heavy},
    {"GET", "rooms/*/time-lapse.gif", export_time_lapse, Privilege::see, 60, Effort::heavy},
    {"GET", "rooms/*/signs", list_signs, Privilege::see, 0.02},
    {"GET", "rooms/*/counts", count_cells, Privilege::see, 0.2},
    {"POST", "rooms/*/signs", put_sign, Privilege::draw, 1},
    {"POST", "rooms/*/pace", set_pace, Privilege::control, 0.2},
    {"POST", "rooms/*/publish", publish_work, Privilege::publish, 3, Effort::heavy},
    {"POST", "rooms/*/class", begin_class, Privilege::teach, 3, Effort::heavy},
    {"GET", "rooms/*/works", list_works_of_room, Privilege::manage, 0.05},
    {"PUT", "rooms/*/areas", put_areas, Privilege::manage, 0.1},
    {"POST", "rooms/*/history", name_checkpoint, Privilege::draw, 1},
    {"PUT", "rooms/*/world.sandlot", load_world, Privilege::control, 2, Effort::heavy},
    {"POST", "rooms/*/starter", load_starter, Privilege::control, 2, Effort::heavy},
    {"POST", "rooms/*/rules", move_rules, Privilege::control, 2},
    {"POST", "rooms/*/restore", restore_moment, Privilege::control, 3, Effort::heavy},
    {"DELETE", "rooms/*/history/*", unname_checkpoint, Privilege::manage},
    {"GET", "rooms/*/settings", get_settings, Privilege::manage},
    {"PATCH", "rooms/*/settings", change_settings, Privilege::manage, 0.1},
    {"DELETE", "rooms/*/links/*", revoke_link, Privilege::manage, 0.1},
    {"GET", "rooms/*/people", list_people, Privilege::manage, 0.1},
    {"POST", "rooms/*/removals/*/preview", preview_removal, Privilege::manage, 0.1, Effort::heavy},
    {"GET", "rooms/*/removals/*/preview.png", removal_picture, Privilege::manage, 1, Effort::heavy},
    {"POST", "rooms/*/removals/*/apply", apply_removal, Privilege::manage, 3, Effort::heavy},
    {"POST", "rooms/*/removals/*/take-back", take_back_removal, Privilege::manage, 3,
     Effort::heavy},
    {"POST", "rooms/*/people/*/remove-work", remove_work, Privilege::manage, 3, Effort::heavy},
    {"POST", "rooms/*/people/*/*", moderate_person, Privilege::manage, 0.1},
    {"DELETE", "rooms/*", delete_room},  // checks for itself, so that a damaged room can go
});

std::optional<UrlPath> match(const Route& route, const UrlPath& path) {
  const UrlPath pattern = split_path(route.path);
  if (pattern.size() != path.size()) return std::nullopt;
  UrlPath parameters;
  for (size_t i = 0; i < path.size(); ++i) {
    if (pattern[i] == "*") parameters.push_back(path[i]);
    if (pattern[i] != "*" && pattern[i] != path[i]) return std::nullopt;
  }
  return parameters;
}

Response dispatch(const Route& route, Call call) {
  if (route.effort == Effort::heavy) require_wanted(call.request.abandoned);
  if (route.path.starts_with("rooms/")) {
    const std::optional<std::string> name = room_name(call.parameters.front());
    if (!name) throw Refusal{Refusal::not_found, std::string(room_name_rule)};
    call.room_name = *name;
    call.parameters.erase(call.parameters.begin());
  }
  if (route.privilege) {
    call.room = call.site.rooms.find(call.room_name);
    if (!call.room) throw Refusal{Refusal::not_found, "no such room"};
    call.room->ask([&, privilege = *route.privilege](Room& room) {
      room.moderation().require(call.visitor, privilege);
    });
  }
  if (route.cost > 0 && !call.visitor.is_host &&
      !call.site.exports.take(call.request.address, route.cost)) {
    throw Refusal{Refusal::too_fast, "your address has asked for too much; try again in a moment"};
  }
  return route.answer(call);
}

[[noreturn]] void must_be(const char* key, const std::string& what) {
  throw Refusal{Refusal::invalid, std::string(key) + " must be " + what};
}

}  // namespace

Work work_of_api(const Request& request, const UrlPath& path) {
  for (const Route& route : routes) {
    if (route.method != request.method || !match(route, path)) continue;
    if (!route.path.starts_with("rooms/")) {
      // One popular work, or one class, holds up no other.
      const bool has_own_turn = path.size() > 1 && (path[0] == "works" || path[0] == "classes");
      return {route.effort, request.method + " " + path[0] + (has_own_turn ? " " + path[1] : "")};
    }
    const std::string room = room_name(path[1]).value_or("");
    // Each kind of heavy work has its own turn, so that a room's picture need not wait for a fork.
    return {route.effort, route.effort == Effort::heavy ? room + " " + path.back() : room};
  }
  return {};
}

Response respond_from_api(Site& site, const Request& request, const UrlPath& path) {
  std::string methods;
  for (const Route& route : routes) {
    std::optional<UrlPath> parameters = match(route, path);
    if (!parameters) continue;
    if (route.method == request.method) {
      return dispatch(route,
                      {site, request, site.keyring().visitor(request.credentials, request.address),
                       std::move(*parameters)});
    }
    methods += (methods.empty() ? "" : ", ") + std::string(route.method);
  }
  if (methods.empty()) throw Refusal{Refusal::not_found, "no such address"};
  return {.status = 405,
          .body = "this address takes " + methods + "\n",
          .headers = {{"Allow", methods}}};
}

int status_once_saved(const Call& call, int status) {
  return call.site.rooms.save_now(call.room_name) ? status : 202;
}

std::optional<int64_t> number_in_query(const Call& call, const char* key, int64_t min,
                                       int64_t max) {
  const std::string text = query_field(call.request.target, key);
  if (text.empty()) return std::nullopt;
  return JsonBody(Json{{key, Json::parse(text, nullptr, false)}}, {key}).number(key, min, max);
}

Rect area_in_query(const Call& call, Size world) {
  const auto side = [&](const char* key, int otherwise) {
    return static_cast<int>(number_in_query(call, key, -max_world_side, 2 * int64_t{max_world_side})
                                .value_or(otherwise));
  };
  const Rect area = Rect{side("left", 0), side("top", 0), side("right", world.width),
                         side("bottom", world.height)}
                        .within(world);
  if (area.empty())
    throw Refusal{Refusal::invalid, "left, top, right and bottom must enclose some of the world"};
  return area;
}

Response json_response(const Json& value, int status) {
  return {.status = status, .content_type = "application/json", .body = value.dump() + "\n"};
}

Response png_response(std::string bytes) {
  return {.content_type = "image/png", .body = std::move(bytes)};
}

Response file_response(std::string bytes) {
  return {.content_type = "application/octet-stream", .body = std::move(bytes)};
}

JsonBody::JsonBody(const Request& request, const Fields& fields)
    : JsonBody(Json::parse(request.body, nullptr, false), fields) {}

JsonBody::JsonBody(Json json, const Fields& fields) : json_(std::move(json)) {
  if (!json_.is_object()) throw Refusal{Refusal::invalid, "the body must be a JSON object"};
  for (const auto& field : json_.items()) {
    if (std::find(fields.begin(), fields.end(), field.key()) == fields.end()) {
      throw Refusal{Refusal::invalid, "there is no field " + Json(field.key()).dump()};
    }
  }
}

const Json* JsonBody::find(const char* key) const {
  const auto found = json_.find(key);
  return found == json_.end() ? nullptr : &*found;
}

std::optional<bool> JsonBody::flag(const char* key) const {
  const Json* value = find(key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_boolean()) must_be(key, "true or false");
  return value->get<bool>();
}

std::optional<int64_t> JsonBody::number(const char* key, int64_t min, int64_t max) const {
  const Json* value = find(key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_number_integer()) must_be(key, "a whole number");
  const auto number = value->get<int64_t>();
  if (number < min || number > max) {
    must_be(key, "from " + std::to_string(min) + " to " + std::to_string(max));
  }
  return number;
}

std::optional<std::string> JsonBody::line(const char* key, size_t max_bytes) const {
  const Json* value = find(key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string()) must_be(key, "text");
  auto text = value->get<std::string>();
  const std::u32string letters = decode_utf8(text);
  if (text.size() > max_bytes || std::any_of(letters.begin(), letters.end(), is_control)) {
    must_be(key, "one line of at most " + std::to_string(max_bytes) + " bytes");
  }
  return text;
}

std::optional<size_t> JsonBody::choice(const char* key,
                                       std::span<const std::string_view> names) const {
  const std::optional<std::string> name = line(key);
  if (!name) return std::nullopt;
  const auto found = std::find(names.begin(), names.end(), *name);
  if (found == names.end()) {
    must_be(key, "one of " + Json(std::vector(names.begin(), names.end())).dump());
  }
  return found - names.begin();
}

}  // namespace sandlot
