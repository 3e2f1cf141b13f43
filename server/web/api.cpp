#include "server/web/api.hpp"

#include <algorithm>

#include "common/base/unicode.hpp"
#include "server/web/route_table.hpp"

namespace sandlot {
namespace {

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

// Runs the route's handler, and later makes each piece of its answer, within the memory that it
// declares.
Response answer_within_memory(const Route& route, const Call& call, Size world) {
  JobGate& gate = call.site.gate;
  const auto reserve = [&gate, &route, world, abandoned = call.request.abandoned](Footprint need) {
    return gate.reserve(route.effort, need, world, abandoned);
  };
  Reservation memory;
  const auto job = [&] {
    memory = reserve(route.memory);
    return route.answer(call);
  };
  Response response = call.request.shared ? call.request.shared->get(job) : job();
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

JobLane lane_of_api(const Request& request, const UrlPath& path) {
  for (const Route& route : api_routes) {
    if (route.method == request.method && match(route, path))
      return lane_of_route(route, path, request.address);
  }
  return {};
}

Response respond_from_api(Site& site, const Request& request, const UrlPath& path) {
  std::string methods;
  for (const Route& route : api_routes) {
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
