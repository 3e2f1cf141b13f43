// The routes by which a browser keeps hold of its rooms.
#include <algorithm>
#include <cctype>

#include "server/web/api.hpp"

namespace sandlot {
namespace {

// A cookie holds 4,096 bytes with its name, and browsers keep none for more than 400 days.
constexpr size_t max_backup_bytes = 3'900;
constexpr int backup_seconds = 400 * 86'400;
constexpr size_t max_rooms_asked_about = 100;

// Servers on one host share their cookies whatever their ports, so each has a name of its own.
std::string backup_cookie_name(const Site& site) {
  return "sandlot-" + site.keyring().fingerprint("backup cookie").substr(0, 8);
}

bool may_stand_in_backup(unsigned char c) {
  return std::isalnum(c) != 0 || std::string_view("-_.:").find(c) != std::string_view::npos;
}

}  // namespace

// The cookie only gives a page back what it once put there. It proves nothing to any other route.
Response get_backup(const Call& call) {
  const std::string_view cookies = call.request.cookies;
  const std::string start = backup_cookie_name(call.site) + "=";
  const size_t at = cookies.find(start);
  const std::string_view rest =
      at == std::string_view::npos ? "" : cookies.substr(at + start.size());
  const std::string backup(rest.begin(),
                           std::find_if_not(rest.begin(), rest.end(), may_stand_in_backup));
  return json_response(api::Backup{backup});
}

// Safari deletes what a script has stored after a week away, and spares a server's cookies. With no
// path of its own, the cookie goes to this folder's routes alone, wherever the server is mounted.
Response put_backup(const Call& call) {
  const JsonBody body(call.request, {"backup"});
  const Json* field = body.find("backup");
  const std::string backup =
      field != nullptr && field->is_string() ? field->get<std::string>() : "";
  if (backup.empty() || backup.size() > max_backup_bytes ||
      !std::all_of(backup.begin(), backup.end(), may_stand_in_backup)) {
    throw Refusal{Refusal::invalid, "backup must be 1 to " + std::to_string(max_backup_bytes) +
                                        " letters, digits and any of -_.:"};
  }
  const std::string cookie =
      backup_cookie_name(call.site) + "=" + backup + "; Max-Age=" + std::to_string(backup_seconds) +
      "; HttpOnly; SameSite=Strict" + (call.request.origin.starts_with("https:") ? "; Secure" : "");
  return {.status = 204, .headers = {{"Set-Cookie", cookie}}};
}

Response list_own_rooms(const Call& call) {
  const JsonBody body(call.request, {"keys"});
  const Json keys = body.find("keys") != nullptr ? *body.find("keys") : Json::object();
  if (!keys.is_object() || keys.size() > max_rooms_asked_about ||
      !std::all_of(keys.begin(), keys.end(), [](const Json& held) { return held.is_string(); })) {
    throw Refusal{Refusal::invalid, "keys must give up to " +
                                        std::to_string(max_rooms_asked_about) +
                                        " rooms, each with its keys joined by dots"};
  }
  Store& store = call.site.rooms.store();
  const std::vector<std::string> made = store.rooms_made_by(call.visitor.player, max_rooms_listed);
  std::set<std::string> names(made.begin(), made.end());
  for (const auto& entry : keys.items()) {
    if (room_name(entry.key()) == entry.key()) names.insert(entry.key());
  }
  std::map<std::string, int> players;
  for (const RoomActivity& room : call.site.rooms.loaded_anywhere()) {
    players[room.name] = room.players;
  }

  std::vector<api::AccessibleRoom> list;
  for (const std::string& name : names) {
    const std::optional<StoredRoom> room = store.room(name);
    if (!room) continue;
    const Settings& settings = room->settings;
    // Without the host's key, which would make every room theirs.
    Visitor visitor = call.site.keyring().visitor("." + keys.value(name, ""), call.request.address);
    visitor.player = call.visitor.player;
    const bool owner = is_owner(settings, visitor);
    if (!owner && why_denied(settings, visitor, Privilege::see)) continue;
    list.push_back({{name, settings.title, players[name]}, settings.visibility, owner});
  }
  return json_response(list);
}

Response check_key(const Call& call) {
  const Visitor holder{.keys = {JsonBody(call.request, {"key"}).line("key").value_or("")}};
  if (holder.holds(call.site.keyring().host_key)) return json_response(api::KeyCheck{true});
  const std::shared_ptr<RoomRunner> runner = call.site.rooms.find(call.room_name);
  const bool works = runner && runner->ask([&](Room& room) {
    const Settings& settings = room.settings();
    return holder.holds(settings.owner_key) || holder.holds(settings.draw_key) ||
           holder.holds(settings.watch_key);
  });
  return json_response(api::KeyCheck{works});
}

}  // namespace sandlot
