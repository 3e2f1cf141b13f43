// The routes under /api. docs/scripting.md lists them.
#include <mutex>

#include "common/scene/unicode.hpp"
#include "common/starters/starters.hpp"
#include "server/formats/json.hpp"
#include "server/formats/png.hpp"
#include "server/formats/world_file.hpp"
#include "server/web/routes.hpp"

namespace sandlot {
namespace {

Response json(const Json& value, int status = 200) {
  return {.status = status, .content_type = "application/json", .body = value.dump() + "\n"};
}

Response png(std::string bytes) { return {.content_type = "image/png", .body = std::move(bytes)}; }

Response server_facts(const Site& site, const Request& request) {
  Json list = Json::array();
  for (const Starter& s : starters())
    list.push_back({{"name", s.name}, {"description", s.description}});
  // Only the host is told. In a container the host seems to be elsewhere, and rightly gets none.
  return json({{"public_url", site.public_url.empty() ? Json() : Json(site.public_url)},
               {"lan_urls", request.from_this_machine ? Json(site.lan_urls) : Json::array()},
               {"starters", list}});
}

Response starter_picture(std::string_view name) {
  const Starter* starter = find_starter(name);
  if (starter == nullptr) throw Refusal{404, "no such starter"};
  static std::mutex mutex;
  static std::map<const Starter*, std::string> pictures;
  const std::lock_guard lock(mutex);
  std::string& picture = pictures[starter];
  if (picture.empty()) {
    Stage stage(starter_world(*starter, 1));
    while (stage.tick() < Tick{5} * ticks_per_second) stage.advance();
    picture = to_thumbnail(stage.world());
  }
  return png(picture);
}

Response room_list(const Rooms& rooms) {
  Json list = Json::array();
  for (const auto& [name, runner] : rooms.all()) {
    const About about = runner->about();
    if (about.listed)
      list.push_back({{"name", name}, {"title", about.title}, {"players", runner->players()}});
  }
  return json(list);
}

RoomPlan read_plan(const std::string& body) {
  const Json given = Json::parse(body, nullptr, false);
  if (!given.is_object()) throw Refusal{400, "the body must be a JSON object"};
  const auto field = [&](const char* key, Json otherwise, bool (Json::*is)() const noexcept,
                         const char* kind) {
    const auto found = given.find(key);
    if (found == given.end()) return otherwise;
    if (!(*found.*is)()) throw Refusal{400, std::string(key) + " must be " + kind};
    return *found;
  };
  const auto side = [&](const char* key, int usual, int most) {
    const auto cells = field(key, usual, &Json::is_number_integer, "a whole number").get<int64_t>();
    if (cells >= min_room_side && cells <= most) return static_cast<int>(cells);
    throw Refusal{400, std::string(key) + " must be from " + std::to_string(min_room_side) +
                           " to " + std::to_string(most)};
  };

  RoomPlan plan;
  plan.about.title = field("title", "", &Json::is_string, "text");
  plan.about.listed = field("listed", true, &Json::is_boolean, "true or false");
  plan.size = {side("width", default_room_size.width, max_room_size.width),
               side("height", default_room_size.height, max_room_size.height)};
  const std::u32string title = decode_utf8(plan.about.title);
  if (plan.about.title.size() > max_title_bytes ||
      std::any_of(title.begin(), title.end(), is_control)) {
    throw Refusal{400,
                  "a title is one line of at most " + std::to_string(max_title_bytes) + " bytes"};
  }
  if (const std::string name = field("starter", "", &Json::is_string, "text"); !name.empty()) {
    plan.starter = find_starter(name);
    if (plan.starter == nullptr) throw Refusal{400, "there is no such starter"};
    if (plan.size != starter_size) throw Refusal{400, "a starter needs a room of the usual size"};
  }
  return plan;
}

Response make_room(Rooms& rooms, const Request& request) {
  const std::optional<std::string> name = rooms.make(read_plan(request.body));
  if (!name) throw Refusal{503, std::string(no_room_left)};
  return json({{"name", *name}}, 201);
}

Json room_status(const std::string& name, Room& room) {
  const World& world = room.stage().world();
  return {{"name", name},
          {"title", room.about().title},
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

Response load_world(RoomRunner& runner, const Request& request) {
  const World world = [&] {
    try {
      return read_world_or_scene(request.body).world;
    } catch (const std::runtime_error& error) {
      throw Refusal{400, error.what()};
    }
  }();
  const auto text = [](Size size) {
    return std::to_string(size.width) + "×" + std::to_string(size.height);
  };
  const Size room = runner.ask([](Room& r) { return r.stage().world().size(); });
  if (world.size().width > room.width || world.size().height > room.height) {
    throw Refusal{400, "that world is " + text(world.size()) + " and this room only " + text(room) +
                           "; open it in a larger room"};
  }
  runner.ask([&](Room& r) { r.load(world); });
  return {.status = 204};
}

Response room_api(const Rooms& rooms, const Request& request, std::string_view room,
                  std::string_view part) {
  const std::optional<std::string> name = room_name(room);
  const std::shared_ptr<RoomRunner> runner = name ? rooms.find(*name) : nullptr;
  if (!runner) throw Refusal{404, std::string(name ? "no such room" : room_name_rule)};
  if (request.method == "PUT" && part == "world.sandlot") return load_world(*runner, request);
  if (request.method != "GET") throw Refusal{405, "this address does not take " + request.method};
  if (part.empty()) return json(runner->ask([&](Room& r) { return room_status(*name, r); }));

  // The room only makes a copy; the slow part happens on this thread.
  const auto world = [&] { return runner->ask([](Room& r) { return r.stage().world(); }); };
  if (part == "scene.txt") return {.body = write_scene(world())};
  if (part == "image.png") return png(to_png(world()));
  if (part == "thumbnail.png") return png(to_thumbnail(world()));
  if (part != "world.sandlot") throw Refusal{404, "no such address"};
  return {.content_type = "application/octet-stream", .body = write_world_file(world())};
}

}  // namespace

Response respond_from_api(const Site& site, const Request& request, const Path& path) {
  if ((path.size() == 2 || path.size() == 3) && path[0] == "rooms") {
    return room_api(site.rooms, request, path[1], path.size() == 3 ? path[2] : "");
  }
  if (request.method == "POST" && path == Path{"rooms"}) return make_room(site.rooms, request);
  if (request.method != "GET") throw Refusal{405, "this address does not take " + request.method};
  if (path == Path{"rooms"}) return room_list(site.rooms);
  if (path == Path{"server"}) return server_facts(site, request);
  if (path.size() == 3 && path[0] == "starters" && path[2] == "thumbnail.png")
    return starter_picture(path[1]);
  throw Refusal{404, "no such address"};
}

}  // namespace sandlot
