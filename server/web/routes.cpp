#include "server/web/routes.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/web/api.hpp"
#include "server/web/page.hpp"
#include "server/web/preview_card.hpp"

namespace sandlot {
namespace {

std::string lower_case(std::string_view text) {
  std::string lower;
  for (const unsigned char c : text) lower += static_cast<char>(std::tolower(c));
  return lower;
}

// The host and port of a URL, in lower case. Empty if it is no URL.
std::string authority_of(std::string_view url) {
  return lower_case(parse_url(url).value_or(Url{}).authority);
}

// The request's target, without the sub-path at which the server is mounted.
std::string_view target_of(const Site& site, const Request& request) {
  const std::string_view mount = site.mount;
  const std::string_view target = request.target;
  if (mount.empty() || !target.starts_with(mount)) return target;
  const std::string_view rest = target.substr(mount.size());
  return rest.empty() || rest[0] == '/' || rest[0] == '?' ? rest : target;
}

// Only browsers send an origin, and only they can be made to act for someone else.
void require_own_origin(const Site& site, const Request& request) {
  if (request.origin.empty() || request.browser_says_same_origin) return;
  const std::string origin = authority_of(request.origin);
  const std::string host = lower_case(request.host);
  // A proxy often passes the host on without its port.
  const bool but_for_port = origin.starts_with(host + ":") && !host.empty();
  const auto is_origin = [&](const std::string& url) { return authority_of(url) == origin; };
  const auto& others = site.options.other_origins;
  const bool known = origin == host || but_for_port || is_origin(site.options.public_url) ||
                     std::any_of(others.begin(), others.end(), is_origin);
  if (known && !origin.empty()) return;
  throw Refusal{
      Refusal::forbidden,
      "this page's origin is not the server's; its host can set --public-url or --allow-origin"};
}

std::string checked_name(std::string_view text) {
  const std::optional<std::string> name = room_name(text);
  if (!name) throw Refusal{Refusal::not_found, std::string(room_name_rule)};
  return *name;
}

Response room_page(Site& site, const Request& request, const std::string& name) {
  try {
    const Reservation memory = site.reserve_to_load(name, Effort::opening, request);
    site.rooms.open(name, request.address);
  } catch (const Elsewhere&) {
    // The page is the same from every node.
  } catch (const StoreError&) {
    // The page's socket will say what is wrong, and keep trying.
  } catch (const Refusal&) {
    // The page's socket will be refused too, and say why.
  }
  return page({.room = name, .card = card_of_room(site, request, name)}, target_of(site, request));
}

// For a work that is gone, it is the gallery, which says so.
Response work_page(Site& site, const Request& request, const std::string& id) {
  const std::optional<PublishedWork> work = site.works.find(id);
  if (work)
    return page({name_for(work->title, false, 0), work->id, card_of_work(site, request, *work)},
                target_of(site, request));
  Response gone = page({}, target_of(site, request));
  gone.status = 404;
  return gone;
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
  for (const RoomActivity& room : site.rooms.loaded_here()) {
    ++levels.rooms_loaded;
    levels.players += room.players;
  }
  return {.content_type = "text/plain; version=0.0.4; charset=utf-8",
          .body = site.metrics().text(levels)};
}

Response route(Site& site, const Request& request) {
  if (!request.target.starts_with('/'))
    throw Refusal{Refusal::invalid, "an address starts with a slash"};
  if (request.method != "GET") require_own_origin(site, request);
  const std::string_view target = target_of(site, request);
  const UrlPath path = split_path(target);
  if (!path.empty() && path[0] == "api") {
    return respond_from_api(site, request, {path.begin() + 1, path.end()});
  }
  if (request.method != "GET") {
    return {.status = 405, .body = "only GET and HEAD\n", .headers = {{"Allow", "GET, HEAD"}}};
  }
  if (!target.starts_with('/')) {
    return {.status = 302, .headers = {{"Location", site.mount + "/" + std::string(target)}}};
  }
  if (path.empty())
    return page({.room = std::string(default_room), .card = plain_card(site, request)}, target);
  if (path == UrlPath{"healthz"}) return health(site);
  if (path == UrlPath{"metrics"}) return metrics(site);
  if (path == UrlPath{"admin"}) return page({}, target);
  if (path == UrlPath{"gallery"}) return page({.card = plain_card(site, request)}, target);
  if (path.size() == 2 && path[0] == "w") return work_page(site, request, path[1]);
  if (path[0] == "r") {
    const std::optional<std::string> name = path.size() == 2 ? room_name(path[1]) : std::nullopt;
    return name ? room_page(site, request, *name) : no_such_room_page(target);
  }
  if (path.size() == 2 && path[0] == "ws") {
    return {.status = 426, .body = "this address is a WebSocket\n"};
  }
  if (path.size() == 3 && path[0] == "assets")
    return asset(path[1], path[2], request.accepted_encodings);
  throw Refusal{Refusal::not_found, "no such address"};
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
    return refused(site, {Refusal::unavailable, "the server cannot read its database"});
  } catch (const std::exception& error) {
    spdlog::error("a request failed: {}", error.what());
    return refused(site, {Refusal::failed, "the server could not answer"});
  }
}

// How a kind of refusal is told to a request, to a socket, and to the metrics.
struct RefusalCodes {
  int status;
  CloseCode close_code = CloseCode::unavailable;
  std::string_view metric_label{};  // empty if it is not counted
};

RefusalCodes codes_of(Refusal::Kind kind) {
  switch (kind) {
    case Refusal::invalid:
      return {400};
    case Refusal::forbidden:
      return {403, CloseCode::forbidden, "forbidden"};
    case Refusal::not_found:
      return {404, CloseCode::bad_room};
    case Refusal::deleted:
      return {404, CloseCode::deleted};
    case Refusal::conflict:
      return {409};
    case Refusal::damaged:
      return {410};
    case Refusal::too_large:
      return {413, CloseCode::unavailable, "too_large"};
    case Refusal::too_fast:
      return {429, CloseCode::full, "too_fast"};
    case Refusal::unavailable:
      return {503, CloseCode::unavailable, "unavailable"};
    case Refusal::full:
      return {507, CloseCode::full, "full"};
    case Refusal::failed:
      break;
  }
  return {500};
}

void count(Site& site, const Refusal& refusal) {
  const std::string_view label = codes_of(refusal.kind).metric_label;
  if (!label.empty()) site.metrics().refused(label);
}

}  // namespace

JobLane lane_of(const Site& site, const Request& request) {
  const UrlPath path = split_path(target_of(site, request));
  if (path.size() == 2 && (path[0] == "r" || path[0] == "ws")) {
    return {Effort::opening, room_name(path[1]).value_or("")};
  }
  if (path.size() == 2 && path[0] == "w") return {Effort::light, "GET works " + path[1]};
  if (path.empty() || path[0] != "api") return {};
  return lane_of_api(request, {path.begin() + 1, path.end()});
}

bool is_health_check(const Site& site, const Request& request) {
  const UrlPath path = split_path(target_of(site, request));
  return request.method == "GET" &&
         (path == UrlPath{"healthz"} || path == UrlPath{"api", "server"});
}

Response refuse(Site& site, const Refusal& refusal) {
  count(site, refusal);
  return {.status = codes_of(refusal.kind).status, .body = refusal.reason + "\n"};
}

Response respond(Site& site, const Request& request) {
  return guarded(
      site, [&] { return route(site, request); }, refuse);
}

bool is_for_socket(const Site& site, const Request& request) {
  const UrlPath path = split_path(target_of(site, request));
  return path.size() == 2 && path[0] == "ws";
}

Admission refuse_socket(Site& site, const Refusal& refusal) {
  count(site, refusal);
  return {nullptr, codes_of(refusal.kind).close_code, refusal.reason};
}

Admission admit_socket(Site& site, const Request& request) {
  const auto attempt = [&] {
    require_own_origin(site, request);
    const std::string name = checked_name(split_path(target_of(site, request))[1]);
    const Reservation memory = site.reserve_to_load(name, Effort::opening, request);
    const bool was_here = query_field(request.target, "again") == "1";
    return Admission{was_here ? site.rooms.reopen(name, request.address)
                              : site.rooms.open(name, request.address)};
  };
  return guarded(site, attempt, refuse_socket);
}

}  // namespace sandlot
