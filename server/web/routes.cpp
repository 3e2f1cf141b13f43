#include "server/web/routes.hpp"

#include "server/web/assets.hpp"

namespace sandlot {
namespace {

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

Response refuse(int status, std::string_view why) {
  return {.status = status, .body = std::string(why) + "\n"};
}

const Asset* find_asset(std::string_view name) {
  for (const Asset& asset : page_assets()) {
    if (asset.name == name) return &asset;
  }
  return nullptr;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

// Every address in the page is relative, so it does not matter where the server is mounted.
Response page(Rooms& rooms, std::string_view room, std::string_view target) {
  const std::optional<std::string> name = room_name(room);
  if (!name) return refuse(404, room_name_rule);
  if (!rooms.open(*name)) return refuse(503, no_room_left);

  std::string root = "./";
  for (const char c : target.substr(0, target.find('?')).substr(1)) root += c == '/' ? "../" : "";
  std::string html(find_asset("index.html")->plain);
  replace_all(html, "{{root}}", root);
  replace_all(html, "{{build}}", page_build());
  replace_all(html, "{{room}}", *name);
  return {.content_type = "text/html; charset=utf-8", .body = std::move(html)};
}

Response asset(std::string_view build, std::string_view name, bool accepts_gzip) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> types{{
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".wasm", "application/wasm"},
      {".svg", "image/svg+xml"},
  }};
  const Asset* found = build == page_build() ? find_asset(name) : nullptr;
  for (const auto& [ending, type] : types) {
    if (found == nullptr || !name.ends_with(ending)) continue;
    return {.content_type = type,
            .body = std::string(accepts_gzip ? found->gzipped : found->plain),
            .cache_control = "public, max-age=31536000, immutable",
            .gzipped = accepts_gzip};
  }
  return refuse(404, "no such file");
}

Response route(const Site& site, const Request& request) {
  if (!request.target.starts_with('/')) return refuse(400, "an address starts with a slash");
  const Path path = split_path(request.target);
  if (!path.empty() && path[0] == "api") {
    return respond_from_api(site, request, {path.begin() + 1, path.end()});
  }
  if (request.method != "GET") return refuse(405, "only GET and HEAD");
  if (path.empty()) return page(site.rooms, default_room, request.target);
  if (path == Path{"healthz"}) return {.body = "ok\n"};
  if (path.size() == 2 && path[0] == "r") return page(site.rooms, path[1], request.target);
  if (path.size() == 2 && path[0] == "ws") return refuse(426, "this address is a WebSocket");
  if (path.size() == 3 && path[0] == "assets") return asset(path[1], path[2], request.accepts_gzip);
  return refuse(404, "no such address");
}

}  // namespace

bool may_wait(const Request& request) {
  const Path path = split_path(request.target);
  return !path.empty() && (path[0] == "api" || path[0] == "r");
}

Response respond(const Site& site, const Request& request) {
  try {
    return route(site, request);
  } catch (const Refusal& refusal) {
    return refuse(refusal.status, refusal.why);
  }
}

std::optional<std::string> socket_room(std::string_view target) {
  const Path path = split_path(target);
  if (path.size() != 2 || path[0] != "ws") return std::nullopt;
  return std::string(path[1]);
}

}  // namespace sandlot
