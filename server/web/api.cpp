#include "server/web/api.hpp"

#include <algorithm>

#include "common/base/unicode.hpp"
#include "server/web/preview_card.hpp"
#include "server/web/route.hpp"

namespace sandlot {
namespace {

constexpr auto routes = std::to_array<Route>({
    {"GET", "server", server_info, {}, 0, Effort::none},
    {"GET", "starters/*/thumbnail.png", starter_picture, {}, 0, Effort::picture, world_as_picture},
    {"GET", "starters/*/icon.png", starter_icon, {}, 0, Effort::picture, world_as_picture},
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
    {"GET", "works/*/card.png", work_card_picture, {}, 0.2, Effort::picture, world_as_picture},
    {"POST", "works/*/remix", remix_work, {}, 3, Effort::heavy, world_replayed},
    {"PATCH", "works/*", change_work, {}, 0.1},
    {"DELETE", "works/*", withdraw_work, {}, 0.1},
    {"GET", "classes/*", get_class},
    {"POST", "classes/*/join", join_class, {}, 1, Effort::heavy, world_replayed},
    {"POST", "classes/*/pause", pause_class, {}, 1},
    {"POST", "classes/*/reset", reset_class, {}, 10, Effort::heavy, world_replayed},
    {"GET", "classes/*/worlds.zip", download_class, {}, 10, Effort::exporting, world_replayed},
    {"GET", "rooms", list_rooms},
    {"POST", "rooms", make_room, {}, 0, Effort::light, room_loading},
    // These two check for themselves, so as to load nothing.
    {"GET", "rooms/*/thumbnail.png", room_thumbnail, {}, 0, Effort::picture, world_as_picture},
    {"GET", "rooms/*/card.png", room_card_picture, {}, 0.2, Effort::picture, world_as_picture},
    {"GET", "rooms/*", room_status, Privilege::see},
    {"GET", "rooms/*/scene.txt", export_scene, Privilege::see, 1, Effort::exporting, world_as_file},
    {"GET", "rooms/*/image.png", export_image, Privilege::see, 1, Effort::exporting, world_as_file},
    {"GET", "rooms/*/world.sandlot", export_world, Privilege::see, 1, Effort::exporting,
     world_as_file},
    {"GET", "rooms/*/pack", get_pack, Privilege::see, 0.02},
    {"GET", "rooms/*/materials", list_columns, Privilege::see, 0.1},
    {"PUT", "rooms/*/pack", put_pack, Privilege::manage, 1, Effort::heavy, world_as_file},
    {"PUT", "rooms/*/pack/trial", try_pack, Privilege::manage, 0.05, Effort::heavy},
    {"GET", "rooms/*/history", list_checkpoints, Privilege::see},
    {"GET", "rooms/*/history/*", get_checkpoint, Privilege::see, 0.02},
    {"GET", "rooms/*/replay", export_replay, Privilege::see, 3, Effort::exporting},
    {"POST", "rooms/*/fork", fork_moment, Privilege::fork, 3, Effort::heavy, world_replayed},
    {"GET", "rooms/*/clip.gif", export_clip, Privilege::see, 15, Effort::filming, world_filmed},
    {"GET", "rooms/*/time-lapse.gif", export_time_lapse, Privilege::see, 30, Effort::filming,
     world_filmed},
    {"GET", "rooms/*/signs", list_signs, Privilege::see, 0.02},
    {"GET", "rooms/*/counts", count_cells, Privilege::see, 0.2},
    {"POST", "rooms/*/signs", put_sign, Privilege::draw, 1},
    {"POST", "rooms/*/pace", set_pace, Privilege::control, 0.2},
    {"POST", "rooms/*/publish", publish_work, Privilege::publish, 3, Effort::exporting,
     world_replayed},
    {"POST", "rooms/*/class", begin_class, Privilege::teach, 3, Effort::heavy, world_replayed},
    {"GET", "rooms/*/works", list_works_of_room, Privilege::manage, 0.05},
    {"PUT", "rooms/*/areas", put_areas, Privilege::manage, 0.1},
    {"POST", "rooms/*/history", name_checkpoint, Privilege::draw, 1},
    {"PUT", "rooms/*/world.sandlot", load_world, Privilege::control, 2, Effort::heavy,
     world_uploaded},
    {"POST", "rooms/*/starter", load_starter, Privilege::control, 2, Effort::heavy, world_as_file},
    {"POST", "rooms/*/rules", move_rules, Privilege::control, 2},
    {"POST", "rooms/*/restore", restore_moment, Privilege::control, 3, Effort::heavy,
     world_replayed},
    {"DELETE", "rooms/*/history/*", unname_checkpoint, Privilege::manage},
    {"GET", "rooms/*/settings", get_settings, Privilege::manage},
    {"PATCH", "rooms/*/settings", change_settings, Privilege::manage, 0.1},
    {"DELETE", "rooms/*/links/*", revoke_link, Privilege::manage, 0.1},
    {"GET", "rooms/*/people", list_people, Privilege::manage, 0.1},
    {"POST", "rooms/*/removals/*/preview", preview_removal, Privilege::manage, 0.1, Effort::heavy,
     world_replayed},
    {"GET", "rooms/*/removals/*/preview.png", removal_picture, Privilege::manage, 1, Effort::heavy,
     world_as_file},
    {"POST", "rooms/*/removals/*/apply", apply_removal, Privilege::manage, 3, Effort::heavy,
     world_replayed},
    {"POST", "rooms/*/removals/*/take-back", take_back_removal, Privilege::manage, 3, Effort::heavy,
     world_replayed},
    {"POST", "rooms/*/people/*/remove-work", remove_work, Privilege::manage, 3, Effort::heavy,
     world_replayed},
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

// Does the route's work, and later each piece of its answer, within the memory that it declares.
Response answer_within_memory(const Route& route, const Call& call, Size world) {
  WorkGate& gate = call.site.gate;
  const auto reserve = [&gate, &route, world, abandoned = call.request.abandoned](Footprint need) {
    return gate.reserve(route.effort, need, world, abandoned);
  };
  Reservation memory;
  const auto work = [&] {
    memory = reserve(route.memory);
    return route.answer(call);
  };
  Response response = call.request.shared ? call.request.shared->get(work) : work();
  if (response.next_piece) {
    response.next_piece = [reserve, &route, next = std::move(response.next_piece)] {
      const Reservation for_piece = reserve(route.memory);
      return next();
    };
  } else if (is_export(route.effort)) {
    const int64_t bytes = std::ssize(response.body);
    response.memory = memory ? memory : reserve({.other_bytes = bytes});
    if (response.memory) response.memory->shrink_to(bytes);
  }
  return response;
}

// Loads the call's room, and requires the route's privilege there. Returns its size.
Size enter_room(const Route& route, Privilege privilege, Call& call) {
  {
    const Reservation memory =
        call.site.reserve_to_load(call.room_name, route.effort, call.request);
    call.room = call.site.rooms.find(call.room_name);
  }
  if (!call.room) throw Refusal{Refusal::not_found, "no such room"};
  return call.room->ask([&](Room& room) {
    room.moderation().require(call.visitor, privilege);
    return room.simulation().world().size();
  });
}

Response dispatch(const Route& route, Call call) {
  if (route.effort >= Effort::heavy) require_wanted(call.request.abandoned);
  if (route.path.starts_with("rooms/")) {
    const std::optional<std::string> name = room_name(call.parameters.front());
    if (!name) throw Refusal{Refusal::not_found, std::string(room_name_rule)};
    call.room_name = *name;
    call.parameters.erase(call.parameters.begin());
  }
  const Size world = route.privilege ? enter_room(route, *route.privilege, call)
                                     : call.site.limits().largest_room_size();
  if (!call.visitor.is_host) call.site.gate.charge(route.effort, route.cost, call.request.address);
  return answer_within_memory(route, call, world);
}

[[noreturn]] void must_be(const char* key, const std::string& what) {
  throw Refusal{Refusal::invalid, std::string(key) + " must be " + what};
}

}  // namespace

Work work_of_api(const Request& request, const UrlPath& path) {
  for (const Route& route : routes) {
    if (route.method == request.method && match(route, path))
      return work_of_route(route, path, request.address);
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
