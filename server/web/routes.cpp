#include "server/web/routes.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/web/api.hpp"
#include "server/web/page.hpp"

namespace sandlot {
namespace {

std::string lower_case(std::string_view text) {
  std::string lower;
  for (const unsigned char c : text) lower += static_cast<char>(std::tolower(c));
  return lower;
}

// "https://a.example:8/b" has the authority "a.example:8" and the path "/b".
std::pair<std::string, std::string_view> split_url(std::string_view url) {
  if (const size_t scheme = url.find("://"); scheme != std::string_view::npos) {
    url.remove_prefix(scheme + 3);
  }
  const size_t slash = std::min(url.find('/'), url.size());
  return {lower_case(url.substr(0, slash)), url.substr(slash)};
}

// The sub-path of --public-url, for a proxy that leaves it on.
std::string_view mount_of(const Site& site) {
  std::string_view mount = split_url(site.options.public_url).second;
  while (mount.ends_with('/')) mount.remove_suffix(1);
  return mount;
}

std::string_view target_of(const Site& site, const Request& request) {
  const std::string_view mount = mount_of(site);
  const std::string_view target = request.target;
  if (mount.empty() || !target.starts_with(mount)) return target;
  const std::string_view rest = target.substr(mount.size());
  return rest.empty() || rest[0] == '/' || rest[0] == '?' ? rest : target;
}

// Only browsers send an origin, and only they can be made to act for someone else.
void require_own_origin(const Site& site, const Request& request) {
  if (request.origin.empty() || request.browser_says_same_origin) return;
  const std::string origin = split_url(request.origin).first;
  const std::string host = lower_case(request.host);
  // A proxy often passes the host on without its port.
  const bool but_for_port = origin.starts_with(host + ":") && !host.empty();
  const auto is_origin = [&](const std::string& url) {
    return !url.empty() && split_url(url).first == origin;
  };
  const auto& others = site.options.other_origins;
  if (origin == host || but_for_port || is_origin(site.options.public_url) ||
      std::any_of(others.begin(), others.end(), is_origin)) {
    return;
  }
  throw Refusal{
      403,
      "this page's origin is not the server's; its host can set --public-url or --allow-origin"};
}

std::string checked_name(std::string_view text) {
  const std::optional<std::string> name = room_name(text);
  if (!name) throw Refusal{404, std::string(room_name_rule)};
  return *name;
}

Response room_page(Site& site, const Request& request, std::string_view room) {
  const std::string name = checked_name(room);
  try {
    site.rooms.open(name, request.address);
  } catch (const Elsewhere&) {
    // The page is the same from every node.
  } catch (const StoreError&) {
    // Its socket will say what is wrong, and keep trying. So too for a refusal.
  } catch (const Refusal&) {
  }
  return page(name, target_of(site, request));
}

Response health(const Site& site) {
  const Health health = site.rooms.health();
  if (!health.trouble.empty()) {
    return {.status = 503, .body = "not saving: " + health.trouble + "\n"};
  }
  return {.body = health.warning.empty() ? "ok\n" : "ok\nwarning: " + health.warning + "\n"};
}

Response metrics(Site& site) {
  const Health health = site.rooms.health();
  Metrics::Levels levels{.connections = site.connections.count(),
                         .unsaved_bytes = health.unsaved_bytes,
                         .disk_bytes = health.disk_bytes,
                         .disk_limit_bytes = megabytes(site.limits().disk_mb),
                         .saving = health.trouble.empty()};
  for (const RoomLoad& room : site.rooms.loaded_here()) {
    ++levels.rooms_loaded;
    levels.players += room.players;
  }
  return {.content_type = "text/plain; version=0.0.4; charset=utf-8",
          .body = site.metrics().text(levels)};
}

Response route(Site& site, const Request& request) {
  if (!request.target.starts_with('/')) throw Refusal{400, "an address starts with a slash"};
  if (request.method != "GET") require_own_origin(site, request);
  const std::string_view target = target_of(site, request);
  const Path path = split_path(target);
  if (!path.empty() && path[0] == "api") {
    return respond_from_api(site, request, {path.begin() + 1, path.end()});
  }
  if (request.method != "GET") {
    return {.status = 405, .body = "only GET and HEAD\n", .headers = {{"Allow", "GET, HEAD"}}};
  }
  if (!target.starts_with('/')) {
    return {.status = 302,
            .headers = {{"Location", std::string(mount_of(site)) + "/" + std::string(target)}}};
  }
  if (path.empty()) return page(default_room, target);
  if (path == Path{"healthz"}) return health(site);
  if (path == Path{"metrics"}) return metrics(site);
  if (path == Path{"admin"}) return page("", target);
  if (path.size() == 2 && path[0] == "r") return room_page(site, request, path[1]);
  if (path.size() == 2 && path[0] == "ws") throw Refusal{426, "this address is a WebSocket"};
  if (path.size() == 3 && path[0] == "assets") return asset(path[1], path[2], request.accepts_gzip);
  throw Refusal{404, "no such address"};
}

// Turns whatever went wrong, other than Elsewhere, into an answer.
template <class Attempt, class Refuse>
auto guarded(Site& site, Attempt attempt, Refuse refused) {
  try {
    return attempt();
  } catch (const Refusal& refusal) {
    return refused(site, refusal);
  } catch (const StoreError& error) {
    spdlog::warn("a request could not be answered: {}", error.what());
    return refused(site, {503, "the server cannot read its database"});
  } catch (const std::exception& error) {
    spdlog::error("a request failed: {}", error.what());
    return refused(site, {500, "the server could not answer"});
  }
}

void count(Site& site, const Refusal& refusal) {
  constexpr std::array<std::pair<int, std::string_view>, 5> reasons{{{403, "forbidden"},
                                                                     {413, "too_large"},
                                                                     {429, "too_fast"},
                                                                     {503, "unavailable"},
                                                                     {507, "full"}}};
  for (const auto& [status, reason] : reasons) {
    if (status == refusal.status) site.metrics().refused(reason);
  }
}

}  // namespace

Path split_path(std::string_view target) {
  target = target.substr(0, target.find('?'));
  Path path;
  while (!target.empty()) {
    const std::string_view part = target.substr(0, target.find('/'));
    if (!part.empty()) path.push_back(part);
    target.remove_prefix(std::min(part.size() + 1, target.size()));
  }
  return path;
}

Effort effort_of(const Site& site, const Request& request) {
  const Path path = split_path(target_of(site, request));
  if (path.empty() || path == Path{"api", "server"}) return Effort::none;
  return path[0] == "r" ? Effort::opening : (path[0] == "api" ? Effort::work : Effort::none);
}

Response refuse(Site& site, const Refusal& refusal) {
  count(site, refusal);
  return {.status = refusal.status, .body = refusal.why + "\n"};
}

Response respond(Site& site, const Request& request) {
  return guarded(
      site, [&] { return route(site, request); }, refuse);
}

bool is_for_socket(const Site& site, const Request& request) {
  const Path path = split_path(target_of(site, request));
  return path.size() == 2 && path[0] == "ws";
}

Admission turn_away(Site& site, const Refusal& refusal) {
  count(site, refusal);
  const int status = refusal.status;
  const CloseCode code = status == 404                    ? CloseCode::bad_room
                         : status == 403                  ? CloseCode::forbidden
                         : status == 429 || status == 507 ? CloseCode::full
                                                          : CloseCode::unavailable;
  return {nullptr, code, refusal.why};
}

Admission admit_socket(Site& site, const Request& request) {
  const auto attempt = [&] {
    require_own_origin(site, request);
    return Admission{
        site.rooms.open(checked_name(split_path(target_of(site, request))[1]), request.address)};
  };
  return guarded(site, attempt, turn_away);
}

}  // namespace sandlot
