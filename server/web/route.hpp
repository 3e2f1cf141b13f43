// A route under /api: who may use it, and what kind of job it is. The dispatcher in api.cpp
// queues, charges and reserves memory by what route_table.hpp says, so no handler has to.
#pragma once

#include "server/web/api.hpp"

namespace sandlot {

struct Route {
  std::string_view method;
  std::string_view path;
  Response (*answer)(const Call&);
  // If set, the first * is a room, which is loaded and must give the visitor this privilege.
  std::optional<Privilege> privilege{};
  double cost = 0;  // against what the address may ask for in a minute, of this effort
  Effort effort = Effort::light;
  Footprint memory{};  // in a world of that room's size, or else of the largest
};

// Where a request for `path`, which matches the route, queues.
inline JobLane lane_of_route(const Route& route, const UrlPath& path, const std::string& address) {
  // Exports are queued by address, so thirty from one school delay a stranger's by only one.
  if (is_export(route.effort)) return {route.effort, address + " " + path.back()};
  // Each kind of heavy job has its own lane, so that a restore need not wait for a fork.
  const std::string kind = route.effort >= Effort::heavy ? " " + path.back() : "";
  if (route.path.starts_with("rooms/"))
    return {route.effort, room_name(path[1]).value_or("") + kind};
  const std::string key = std::string(route.method) + " " + path[0];
  // Each work and class has its own lane, so that a popular one holds up no other.
  const bool has_own_lane = path.size() > 1 && (path[0] == "works" || path[0] == "classes");
  return {route.effort, has_own_lane ? key + " " + path[1] + kind : key};
}

}  // namespace sandlot
