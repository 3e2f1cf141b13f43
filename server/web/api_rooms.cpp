// The routes that list and make rooms, and take their worlds in and out.
#include <mutex>

#include "common/base/unicode.hpp"
#include "common/rules/versions.hpp"
#include "common/scene/starters.hpp"
#include "server/access/rights.hpp"
#include "server/formats/world_file.hpp"
#include "server/pictures/png.hpp"
#include "server/priority.hpp"
#include "server/starter_pictures.hpp"
#include "server/web/api.hpp"

namespace sandlot {
namespace {

constexpr int64_t max_rooms_for_host = 2000;

// The room only makes a copy, and the slow part is done in the background.
template <class Write>
std::string export_with(const Call& call, Write write) {
  const Snapshot snapshot =
      call.room->ask([](Room& room) { return snapshot_of(room.simulation()); });
  return in_background([&] { return write(snapshot); });
}

// The loaded rooms, then those that are only stored, with the time of their last visit. The default
// room comes last if it is neither.
std::vector<std::pair<RoomActivity, int64_t>> rooms_with_visits(Rooms& rooms, bool only_listed,
                                                                int64_t most) {
  std::vector<std::pair<RoomActivity, int64_t>> all;
  std::set<std::string> seen;
  for (RoomActivity& load : rooms.loaded_anywhere()) {
    seen.insert(load.name);
    if (load.listed || !only_listed) all.emplace_back(std::move(load), 0);
  }
  for (RoomSummary& room : rooms.store().rooms(only_listed, most)) {
    if (seen.insert(room.name).second) {
      all.emplace_back(RoomActivity{room.name, room.title, room.listed}, room.visited_at);
    }
  }
  if (const std::string name(default_room); !seen.contains(name)) {
    try {
      const Settings settings =
          rooms.store().room_without_lists(name).value_or(StoredRoom{}).settings;
      if (settings.is_listed() || !only_listed)
        all.emplace_back(RoomActivity{name, settings.title, settings.is_listed()}, 0);
    } catch (const StoreError& error) {
      if (error.cause != StoreError::damage) throw;  // a damaged one is only left out
    }
  }
  return all;
}

// Only stored rooms are searched. One that is merely loaded is in the plain list.
Response search_rooms(Rooms& rooms, const std::string& text) {
  if (text.size() > max_title_bytes || !is_plain_text(text)) {
    throw Refusal{Refusal::invalid, "search must be one line, no longer than a title"};
  }
  std::map<std::string, int> players;
  for (const RoomActivity& room : rooms.loaded_anywhere()) players[room.name] = room.players;
  std::vector<api::ListedRoom> list;
  for (const RoomSummary& room : rooms.store().listed_rooms_with(text, max_rooms_listed)) {
    list.push_back({room.name, room.title, players[room.name]});
  }
  return json_response(list);
}

const Ruleset& rules_in(const JsonBody& body) {
  const std::vector<std::string> names = rules_names();
  const std::vector<std::string_view> choices(names.begin(), names.end());
  const std::optional<size_t> chosen = body.choice("rules", choices);
  return chosen ? *rules_named(names[*chosen]) : latest_rules();
}

const Starter& starter_named(std::string_view name) {
  const Starter* starter = find_starter(name);
  if (starter == nullptr) throw Refusal{Refusal::invalid, "there is no such starter"};
  return *starter;
}

const StarterPictures& pictures_of_starter(const Call& call) {
  const Starter* starter = find_starter(call.parameters[0]);
  if (starter == nullptr) throw Refusal{Refusal::not_found, "no such starter"};
  return starter_pictures()[starter - starters().data()];
}

api::Denials denials_of(const Settings& settings, const Visitor& visitor) {
  return {.fork = {why_denied(settings, visitor, Privilege::fork)},
          .publish = {why_denied(settings, visitor, Privilege::publish)},
          .class_ = {why_denied(settings, visitor, Privilege::teach)}};
}

Response load_snapshot(const Call& call, const std::shared_ptr<const Snapshot>& world,
                       Opening opening = Opening::running) {
  const bool done = call.room->ask([&](Room& room) {
    const bool unvoted = room.controls().load(call.visitor, world, opening);
    room.hurry();
    return unvoted;
  });
  return {.status = done ? status_once_saved(call, 204) : 202};
}

}  // namespace

Response server_info(const Call& call) {
  const SiteOptions& options = call.site.options;
  const Limits& limits = call.site.limits();
  api::ServerInfo info{.latest_rules = std::string(latest_rules().name()),
                       .gallery = options.gallery,
                       .max_width = limits.world_width,
                       .max_height = limits.world_height};
  if (!options.public_url.empty()) info.public_url = options.public_url;
  // Only a visitor on this machine is told its network addresses. In a container every visitor
  // seems to be elsewhere, which is as well, since the container's addresses are of no use.
  if (call.request.from_this_machine) info.lan_urls = options.lan_urls;
  for (const Starter& starter : starters())
    info.starters.push_back({starter.name, starter.description});
  if (limits.expire_days > 0) info.expire_days = limits.expire_days;
  return json_response(info);
}

Response starter_picture(const Call& call) {
  return png_response(std::string(pictures_of_starter(call).thumbnail));
}
Response starter_icon(const Call& call) {
  return png_response(std::string(pictures_of_starter(call).icon));
}

Response list_rooms(const Call& call) {
  if (const std::string text = query_field(call.request.target, "search"); !text.empty()) {
    return search_rooms(call.site.rooms, text);
  }
  std::vector<api::ListedRoom> list;
  for (const auto& [room, visited_at] :
       rooms_with_visits(call.site.rooms, true, max_rooms_listed)) {
    list.push_back({room.name, room.title, room.players});
  }
  return json_response(list);
}

Response list_rooms_for_host(const Call& call) {
  if (!call.visitor.is_host) {
    throw Refusal{Refusal::forbidden, "this takes the link that `sandlot admin-link` prints"};
  }
  Rooms& rooms = call.site.rooms;
  const std::set<std::string> closed = rooms.store().closed_rooms();
  std::vector<api::HostedRoom> list;
  for (const auto& [room, visited_at] : rooms_with_visits(rooms, false, max_rooms_for_host)) {
    list.push_back({.name = room.name,
                    .title = room.title,
                    .listed = room.listed,
                    .closed = closed.contains(room.name),
                    .players = room.players,
                    .busy_percent = room.busy_percent,
                    .node = room.node,
                    .visited_at = visited_at > 0 ? std::optional(visited_at) : std::nullopt});
  }
  const Health health = rooms.health();
  return json_response(api::HostOverview{
      .rooms = std::move(list),
      .disk_bytes = health.disk_bytes,
      .disk_limit_bytes = megabytes(call.site.limits().disk_mb),
      .warning = health.trouble.empty() ? health.warning : "not saving: " + health.trouble});
}

Response make_room(const Call& call) {
  const JsonBody body(call.request,
                      settings_fields_and({"listed", "rules", "starter", "width", "height"}));
  const Limits& limits = call.site.limits();
  Settings settings;
  apply_choices(body, call.visitor, latest_rules(), settings);
  const Size usual = limits.usual_room_size();
  const Size size{
      static_cast<int>(
          body.number("width", min_room_side, limits.world_width).value_or(usual.width)),
      static_cast<int>(
          body.number("height", min_room_side, limits.world_height).value_or(usual.height))};
  const Ruleset& rules = rules_in(body);
  const auto seed = static_cast<uint32_t>(random_number());
  const std::string name = body.line("starter").value_or("");
  if (name.empty()) return create_room_for(call, std::move(settings), {World(rules, size, seed)});
  return create_room_for(call, std::move(settings),
                         starter_snapshot(rules, starter_named(name), seed, size), {},
                         opening_of(name));
}

Opening opening_of(std::string_view id) {
  const Starter* starter = find_starter(id);
  return starter != nullptr && starter->is_lesson ? Opening::paused : Opening::running;
}

Response create_room_for(const Call& call, Settings settings, Snapshot world,
                         const std::string& wanted, Opening opening) {
  settings.maker = call.visitor.player;
  const std::string key = settings.owner_key;
  const std::string name = call.site.rooms.make(std::move(settings), std::move(world),
                                                call.request.address, wanted, opening);
  return json_response(api::NewRoom{name, key}, call.site.rooms.wait_until_saved(name) ? 201 : 202);
}

Response room_status(const Call& call) {
  std::string source;
  std::optional<ClassCopy> copy;
  bool owner = false;
  api::RoomStatus status = call.room->ask([&](Room& room) -> api::RoomStatus {
    source = room.settings().lineage.remix_of;
    copy = room.settings().copy;
    owner = is_owner(room.settings(), call.visitor);
    const World& world = room.simulation().world();
    return {.name = call.room_name,
            .title = room.settings().title,
            .width = world.size().width,
            .height = world.size().height,
            .rules = std::string(world.rules().name()),
            .tick = world.tick(),
            .hash = to_hex(room.checksum()),
            .asleep = room.asleep(),
            .paused = room.simulation().paused(),
            .speed = static_cast<double>(room.simulation().climate().speed) / normal_speed,
            .denied = denials_of(room.settings(), call.visitor),
            .players = room.players(),
            .newcomers = !room.settings().regulars,
            .counts = counts_by_name(world),
            .tick_us = room.tick_us(),
            .ticks_run = room.ticks().run,
            .ticks_late = room.ticks().late,
            .busy_us = room.ticks().busy_us,
            .cells_frames = room.feed_counters().cells_frames,
            .catch_ups = room.feed_counters().catch_ups,
            .repairs = room.feed_counters().repairs};
  });
  status.remix_of = credit_of(call.site, source);
  if (copy) status.copy = about_copy(call, *copy, owner);
  return json_response(status);
}

Response room_thumbnail(const Call& call) {
  Rooms& rooms = call.site.rooms;
  std::shared_ptr<RoomRunner> runner = rooms.find_loaded(call.room_name);
  if (const auto stored = runner ? std::nullopt : rooms.store().room(call.room_name)) {
    require(stored->settings, call.visitor, Privilege::see);
    if (const auto png = rooms.store().thumbnail(call.room_name)) {
      return png_response({png->begin(), png->end()});
    }
  }
  if (!runner) runner = rooms.find(call.room_name);
  if (!runner) throw Refusal{Refusal::not_found, "no such room"};
  runner->ask([&](Room& room) { room.moderation().require(call.visitor, Privilege::see); });
  return png_response(runner->thumbnail());
}

Response export_scene(const Call& call) {
  return {.body = export_with(
              call, [](const Snapshot& copy) { return write_scene(simulation_of(copy)); })};
}

Response export_image(const Call& call) {
  return png_response(export_with(call, [](const Snapshot& copy) { return to_png(copy); }));
}

Response export_world(const Call& call) {
  return file_response(export_with(call, write_world_file));
}

Response load_world(const Call& call) {
  const std::shared_ptr<const Ruleset> rules = rules_of_room(call);
  // Only an owner's file brings its pack along.
  const bool owns =
      call.room->ask([&](Room& room) { return is_owner(room.settings(), call.visitor); });
  std::shared_ptr<const Snapshot> world;
  std::optional<Conversion> conversion;
  try {
    const auto most = static_cast<size_t>(megabytes(call.site.limits().unpacked_mb));
    const auto read = [&] {
      return read_world_or_scene(call.request.body, rules.get(), 0, most,
                                 owns ? Packs::keep : Packs::drop);
    };
    OpenedWorld opened = in_background(read);
    world = std::make_shared<const Snapshot>(std::move(opened.snapshot));
    conversion = std::move(opened.conversion);
  } catch (const std::runtime_error& error) {
    throw Refusal{Refusal::invalid, error.what()};
  }
  Response loaded = load_snapshot(call, world);
  if (!conversion) return loaded;
  return json_response(*conversion, loaded.status == 204 ? 200 : loaded.status);
}

Response load_starter(const Call& call) {
  const Starter& starter =
      starter_named(JsonBody(call.request, {"starter"}).line("starter").value_or(""));
  const auto room = call.room->ask([](Room& asked) {
    const World& world = asked.simulation().world();
    return std::pair(world.rules().shared_from_this(), world.size());
  });
  const auto seed = static_cast<uint32_t>(random_number());
  const auto draw = [&] { return starter_snapshot(*room.first, starter, seed, room.second); };
  return load_snapshot(call, std::make_shared<const Snapshot>(in_background(draw)),
                       opening_of(starter.name));
}

Response move_rules(const Call& call) {
  if (!call.request.body.empty() &&
      &rules_in(JsonBody(call.request, {"rules"})) != &latest_rules()) {
    throw Refusal{Refusal::invalid,
                  "a room can only move to the latest rules; to go back, restore a moment from "
                  "before it moved"};
  }
  const bool done = call.room->ask([&](Room& room) {
    return room.controls().move_to_latest_rules(call.visitor, call.room_name == default_room);
  });
  return {.status = done ? status_once_saved(call, 204) : 202};
}

}  // namespace sandlot
