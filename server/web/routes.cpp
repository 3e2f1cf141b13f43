#include "server/web/routes.hpp"

#include <vector>

#include "common/scene/scene.hpp"
#include "server/formats/json.hpp"
#include "server/formats/png.hpp"
#include "server/web/assets.hpp"

namespace sandlot {
namespace {

using Path = std::vector<std::string_view>;

// The parts between slashes, without the query.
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

Response json(const Json& value) {
  return {.content_type = "application/json", .body = value.dump() + "\n"};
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

Response room_list(const Rooms& rooms) {
  Json list = Json::array();
  for (const auto& [name, room] : rooms.all()) {
    list.push_back({{"name", name}, {"players", room->players()}});
  }
  return json(list);
}

Json room_status(const std::string& name, Room& room) {
  const World& world = room.stage().world();
  return {{"name", name},
          {"width", world.size().width},
          {"height", world.size().height},
          {"tick", world.tick()},
          {"hash", to_hex(room.checksum())},
          {"asleep", room.asleep()},
          {"paused", room.stage().paused()},
          {"players", room.players()},
          {"counts", counts_json(world)},
          {"tick_us", room.tick_us()},
          {"ticks_run", room.ticks().run},
          {"ticks_late", room.ticks().late},
          {"busy_us", room.ticks().busy_us},
          {"cells_frames", room.feed_counters().cells_frames},
          {"catch_ups", room.feed_counters().catch_ups},
          {"repairs", room.feed_counters().repairs}};
}

Response room_api(const Rooms& rooms, std::string_view room, std::string_view part) {
  const std::optional<std::string> name = room_name(room);
  const std::shared_ptr<RoomRunner> runner = name ? rooms.find(*name) : nullptr;
  if (!runner) return refuse(404, name ? "no such room" : room_name_rule);
  if (part.empty()) return json(runner->ask([&](Room& r) { return room_status(*name, r); }));

  // The room only makes a copy; the slow part happens on this thread.
  const auto world = [&] { return runner->ask([](Room& r) { return r.stage().world(); }); };
  if (part == "scene.txt") return {.body = write_scene(world())};
  if (part == "image.png") return {.content_type = "image/png", .body = to_png(world())};
  return refuse(404, "no such address");
}

}  // namespace

bool may_wait(const Request& request) {
  const Path path = split_path(request.target);
  return !path.empty() && (path[0] == "api" || path[0] == "r");
}

Response respond(Rooms& rooms, const Request& request) {
  if (request.method != "GET" && request.method != "HEAD") return refuse(405, "only GET and HEAD");
  if (!request.target.starts_with('/')) return refuse(400, "an address starts with a slash");
  const Path path = split_path(request.target);
  if (path.empty()) return page(rooms, default_room, request.target);

  if (path == Path{"healthz"}) return {.body = "ok\n"};
  if (path == Path{"api", "rooms"}) return room_list(rooms);
  if (path.size() == 2 && path[0] == "r") return page(rooms, path[1], request.target);
  if (path.size() == 2 && path[0] == "ws") return refuse(426, "this address is a WebSocket");
  if (path.size() == 3 && path[0] == "assets") return asset(path[1], path[2], request.accepts_gzip);
  if ((path.size() == 3 || path.size() == 4) && path[0] == "api" && path[1] == "rooms") {
    return room_api(rooms, path[2], path.size() == 4 ? path[3] : "");
  }
  return refuse(404, "no such address");
}

std::optional<std::string> socket_room(std::string_view target) {
  const Path path = split_path(target);
  if (path.size() != 2 || path[0] != "ws") return std::nullopt;
  return std::string(path[1]);
}

}  // namespace sandlot
