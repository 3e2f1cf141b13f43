// The routes for a room's owner.
#include <algorithm>

#include "common/rules/versions.hpp"
#include "server/access/rights.hpp"
#include "server/web/api.hpp"

namespace sandlot {
namespace {

constexpr auto moderation_actions = std::to_array<std::string_view>(
    {"mute", "unmute", "kick", "ban", "ban-address", "unban", "remove-work", "unseat"});

std::optional<std::vector<std::string>> materials_in(const Json& list, const Ruleset& rules) {
  if (list.is_null()) return std::nullopt;
  if (!list.is_array())
    throw Refusal{Refusal::invalid, "materials must be a list of names, or null for all"};
  std::set<std::string> names;
  for (const Json& name : list) {
    if (!name.is_string() || !rules.find(name.get<std::string>())) {
      throw Refusal{Refusal::invalid,
                    "there is no material " + (name.is_string() ? name.dump() : "like that")};
    }
    names.insert(name.get<std::string>());
  }
  return std::vector(names.begin(), names.end());
}

// Allows and bars single materials, so that two owners' changes to the list add up.
void amend_materials(const JsonBody& body, const Ruleset& rules, Settings& settings) {
  const auto names_in = [&](const char* key) {
    const Json* list = body.find(key);
    return (list != nullptr ? materials_in(*list, rules) : std::nullopt)
        .value_or(std::vector<std::string>{});
  };
  const std::vector<std::string> allow = names_in("allow");
  const std::vector<std::string> bar = names_in("bar");
  if (allow.empty() && bar.empty()) return;
  std::set<std::string> palette;
  for (const Material material : rules.materials()) {
    const MaterialSpec& spec = rules.spec(material);
    if (spec.in_palette && material != Material::empty) palette.emplace(spec.name);
  }
  std::set<std::string> allowed = palette;
  if (settings.materials) allowed = {settings.materials->begin(), settings.materials->end()};
  allowed.insert(allow.begin(), allow.end());
  for (const std::string& name : bar) allowed.erase(name);
  settings.materials.emplace(allowed.begin(), allowed.end());
  if (allowed == palette && bar.empty()) settings.materials.reset();
}

std::vector<Tool> tools_in(const Json& list) {
  if (!list.is_array()) throw Refusal{Refusal::invalid, "barred_tools must be a list of names"};
  std::set<Tool> tools;
  for (const Json& name : list) {
    const JsonBody item(Json{{"each tool", name}}, {"each tool"});
    tools.insert(static_cast<Tool>(item.choice("each tool", tool_names).value_or(0)));
  }
  return {tools.begin(), tools.end()};
}

KeptArea area_in(const Json& item) {
  const JsonBody body(item, {"left", "top", "right", "bottom", "holder"});
  const auto side = [&](const char* key) {
    return static_cast<int>(body.number(key, 0, max_world_side).value_or(0));
  };
  const Rect cells{side("left"), side("top"), side("right"), side("bottom")};
  if (cells.empty())
    throw Refusal{Refusal::invalid, "an area's right and bottom must be past its left and top"};
  return {cells, body.line("holder").value_or("")};
}

Response settings_once_saved(const Call& call) {
  const int status = status_once_saved(call, 200);
  Response response = get_settings(call);
  response.status = status;
  return response;
}

Response apply_change(const Call& call, const std::function<void(Settings&)>& change) {
  call.room->ask([&](Room& room) {
    room.moderation().change_settings([&](Settings& settings) {
      change(settings);
      settings.only_claimed = false;
    });
  });
  return settings_once_saved(call);
}

// Bans and mutes do not apply to owners, so the host's ban unseats one first. Throws a Refusal for
// any other action against an owner, and for unseating someone who is none.
void unseat_if_owner(Room& room, const Visitor& asker, const Fingerprint& player,
                     std::string_view action) {
  const std::vector<KnownPerson> all = room.people().known();
  const auto owner = std::find_if(all.begin(), all.end(), [&](const KnownPerson& known) {
    return known.owner && known.person.player == player;
  });
  if (owner == all.end()) {
    if (action != "unseat") return;
    throw Refusal{Refusal::conflict, "the room knows no such owner"};
  }
  if (!asker.is_host || owner->host || player == asker.player) {
    throw Refusal{Refusal::conflict, "that cannot be done to an owner"};
  }
  if (action == "mute" || action == "kick") {
    throw Refusal{Refusal::conflict, "that cannot be done to an owner; unseat them first"};
  }
  room.moderation().unseat(player);
}

void moderate(Room& room, const Visitor& asker, const Fingerprint& player,
              std::string_view action) {
  if (std::find(moderation_actions.begin(), moderation_actions.end(), action) ==
      moderation_actions.end()) {
    throw Refusal{Refusal::not_found, "the actions are " + Json(moderation_actions).dump()};
  }

  if (action == "unseat" && !asker.is_host) {
    throw Refusal{Refusal::forbidden, "only the host can unseat an owner"};
  }
  if (action != "unmute" && action != "unban") unseat_if_owner(room, asker, player, action);
  if (action == "unseat") return;
  if (action == "kick") return room.moderation().kick(player);
  if (action == "mute" || action == "unmute") {
    return room.moderation().change_person(
        player, [&](Person& person) { person.muted = action == "mute"; });
  }
  room.moderation().change_person(player, [&](Person& person) {
    person.banned = action != "unban";
    person.address_banned = action == "ban-address";
  });
}

// How many other people a ban of this person's address would shut out.
int64_t others_at_address(const std::vector<KnownPerson>& all, const Person& person) {
  return std::count_if(all.begin(), all.end(), [&](const KnownPerson& other) {
    return !other.owner && !other.person.banned && other.person.address == person.address &&
           other.person.player != person.player;
  });
}

}  // namespace

JsonBody::Fields settings_fields_and(JsonBody::Fields others) {
  others.insert(others.end(), {"title", "visibility", "controls", "locked", "newcomers",
                               "materials", "closed", "barred_tools", "publishing"});
  return others;
}

void apply_choices(const JsonBody& body, const Visitor& visitor, const Ruleset& rules,
                   Settings& settings) {
  const Settings before = settings;
  if (const auto closed = body.flag("closed")) settings.closed = *closed;
  // Short for a visibility, where a room is made.
  if (const auto listed = body.flag("listed")) {
    settings.visibility =
        *listed ? Visibility::listed : std::max(settings.visibility, Visibility::unlisted);
  }
  if (const auto title = body.line("title")) settings.title = *title;
  if (const auto choice = body.choice("visibility", visibility_names)) {
    settings.visibility = static_cast<Visibility>(*choice);
  }
  if (const auto choice = body.choice("controls", controls_names)) {
    settings.controls = static_cast<Right>(*choice);
  }
  if (const auto choice = body.choice("publishing", publishing_names)) {
    settings.publishing = static_cast<Publishing>(*choice);
  }
  if (const auto locked = body.flag("locked")) settings.locked = *locked;
  if (const Json* materials = body.find("materials"))
    settings.materials = materials_in(*materials, rules);
  if (const Json* tools = body.find("barred_tools")) settings.barred_tools = tools_in(*tools);
  if (const auto newcomers = body.flag("newcomers"); newcomers && *newcomers) {
    settings.regulars.reset();
  } else if (newcomers && !settings.regulars) {
    settings.regulars.emplace();
  }
  require_allowed_change(before, settings, visitor);
}

std::shared_ptr<const Ruleset> rules_for_settings(const Call& call) {
  const std::shared_ptr<const Ruleset> rules = rules_of_room(call);
  return rules->pack().empty() ? latest_rules().shared_from_this() : rules;
}

Response get_settings(const Call& call) {
  return json_response(call.room->ask([&](Room& room) -> api::Settings {
    const Settings& settings = room.settings();
    std::vector<api::KeptArea> areas;
    areas.reserve(settings.areas.size());
    for (const auto& [cells, holder] : settings.areas)
      areas.push_back({cells.left, cells.top, cells.right, cells.bottom, holder});
    return {
        .title = settings.title,
        .visibility = settings.visibility,
        .controls = settings.controls,
        .publishing = settings.publishing,
        .locked = settings.locked,
        .newcomers = !settings.regulars,
        .materials = settings.materials,
        .barred_tools = {settings.barred_tools.begin(), settings.barred_tools.end()},
        .areas = std::move(areas),
        .closed = settings.closed,
        .address_guessable = settings.was_listed || is_guessable(call.room_name),
        .links = {
            .owner = settings.owner_key, .draw = settings.draw_key, .watch = settings.watch_key}};
  }));
}

Response change_settings(const Call& call) {
  const std::shared_ptr<const Ruleset> rules = rules_for_settings(call);
  const JsonBody body(call.request, settings_fields_and({"allow", "bar"}));
  return apply_change(call, [&](Settings& settings) {
    apply_choices(body, call.visitor, *rules, settings);
    amend_materials(body, *rules, settings);
  });
}

Response put_areas(const Call& call) {
  const Json list = call.request.body.size() <= max_json_body_bytes
                        ? Json::parse(call.request.body, nullptr, false)
                        : Json();
  if (!list.is_array() || list.size() > max_areas)
    throw Refusal{Refusal::invalid,
                  "the body must be a list of at most " + std::to_string(max_areas) + " areas"};
  std::vector<KeptArea> areas;
  for (const Json& item : list) areas.push_back(area_in(item));
  call.room->ask([&](Room& room) { room.moderation().keep_areas(std::move(areas)); });
  return settings_once_saved(call);
}

Response revoke_link(const Call& call) {
  const std::string_view link = call.parameters[0];
  return apply_change(call, [&](Settings& settings) {
    if (link == "draw") {
      settings.draw_key = new_key(KeyKind::draw);
    } else if (link == "watch") {
      settings.watch_key = new_key(KeyKind::watch);
    } else if (link == "owner") {
      settings.owner_key = new_key(KeyKind::owner);
    } else {
      throw Refusal{Refusal::not_found, "the links are draw, watch and owner"};
    }
  });
}

Response list_people(const Call& call) {
  std::vector<api::Person> list;
  const auto [all, removals] = call.room->ask(
      [](Room& room) { return std::pair(room.people().known(), room.settings().removals); });
  for (const auto& [person, seats, owner, cells, host] : all) {
    list.push_back({.id = person.player,
                    .name = person.profile.name,
                    .colour = person.profile.colour,
                    .seats = seats,
                    .you = person.player == call.visitor.player,
                    .owner = owner,
                    .host = host,
                    .has_drawn = person.author != Author{},
                    .cells = cells,
                    .visits = person.visits,
                    .removed = last_removal_of(removals, person.author) != nullptr,
                    .muted = person.muted,
                    .banned = person.banned,
                    .address_banned = person.address_banned,
                    .others_at_address = others_at_address(all, person),
                    .at_your_address = person.address == call.visitor.address});
  }
  return json_response(list);
}

Response moderate_person(const Call& call) {
  call.room->ask([&](Room& room) {
    moderate(room, call.visitor, Fingerprint(call.parameters[0]), call.parameters[1]);
  });
  return {.status = status_once_saved(call, 204)};
}

Response delete_room(const Call& call) {
  Rooms& rooms = call.site.rooms;
  if (const auto runner =
          call.visitor.is_host ? rooms.find_loaded(call.room_name) : rooms.find(call.room_name)) {
    runner->ask([&](Room& room) { room.moderation().require(call.visitor, Privilege::manage); });
  } else if (!call.visitor.is_host || !rooms.store().has_room(call.room_name)) {
    throw Refusal{Refusal::not_found, "no such room"};
  }
  rooms.remove(call.room_name);
  return {.status = 204};
}

}  // namespace sandlot
