#include "server/access/settings.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "server/limits.hpp"

namespace sandlot {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Profile, name, colour)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Person, player, address, profile, author, muted,
                                                banned, address_banned, visits, named_checkpoints)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Removal, author, method, since, start, before, after,
                                   taken_back_at)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChatLine, line, id, speaker, profile, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChatRemoval, speaker, last_line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChatLog, lines, removals, last_line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Rect, left, top, right, bottom)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KeptArea, cells, holder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ClassCopy, of_class, pauses, resets, held)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, title, visibility, controls, locked, closed, unclaimed,
                                   maker, owner_key, draw_key, watch_key, people, last_author)

const Person* Settings::person(const Fingerprint& player) const {
  const auto found = std::find_if(people.begin(), people.end(),
                                  [&](const Person& known) { return known.player == player; });
  return found == people.end() ? nullptr : &*found;
}

Person& Settings::remember(const Visitor& visitor, const Profile& profile) {
  const Person* known = person(visitor.player);
  Person updated = known != nullptr ? *known : Person{visitor.player, {}, {}};
  updated.profile = profile;
  if (!updated.address_banned) updated.address = visitor.address;
  std::erase_if(people, [&](const Person& other) { return other.player == visitor.player; });

  const auto is_free = [](const Person& other) { return !other.banned && !other.muted; };
  if (std::count_if(people.begin(), people.end(), is_free) >= int{max_people_remembered}) {
    people.erase(std::find_if(people.begin(), people.end(), is_free));
  } else if (people.size() >= 2 * max_people_remembered) {
    people.erase(people.begin());
  }
  return people.emplace_back(std::move(updated));
}

std::string to_json_text(const Settings& settings) {
  nlohmann::json json = settings;
  if (settings.was_listed) json["was_listed"] = true;
  if (settings.only_claimed) json["only_claimed"] = true;
  if (!settings.removals.empty()) json["removals"] = settings.removals;
  if (settings.regulars) json["regulars"] = *settings.regulars;
  if (settings.materials) json["materials"] = *settings.materials;
  if (settings.chat.last_line > 0) json["chat"] = settings.chat;
  if (!settings.barred_tools.empty()) json["barred_tools"] = settings.barred_tools;
  if (!settings.areas.empty()) json["areas"] = settings.areas;
  json["publishing"] = settings.publishing;
  json["nonce"] = settings.nonce;
  const Lineage& lineage = settings.lineage;
  if (!lineage.remix_of.empty()) json["remix_of"] = lineage.remix_of;
  if (!lineage.sources.empty()) json["sources"] = lineage.sources;
  if (lineage.unpublishable) json["unpublishable"] = true;
  if (settings.copy) json["class_copy"] = *settings.copy;
  return json.dump();
}

Settings settings_from_json_text(const std::string& text) {
  const auto json = nlohmann::json::parse(text);
  auto settings = json.get<Settings>();
  settings.was_listed = json.value("was_listed", false);
  settings.only_claimed = json.value("only_claimed", false);
  settings.removals = json.value("removals", std::vector<Removal>());
  if (json.contains("regulars")) settings.regulars = json["regulars"].get<std::set<Fingerprint>>();
  if (json.contains("materials")) {
    settings.materials = json["materials"].get<std::vector<std::string>>();
  }
  if (json.contains("chat")) settings.chat = json["chat"].get<ChatLog>();
  settings.barred_tools = json.value("barred_tools", std::vector<Tool>());
  settings.areas = json.value("areas", std::vector<KeptArea>());
  settings.publishing =
      std::min(json.value("publishing", Publishing::if_listed), Publishing::everyone);
  settings.nonce = json.value("nonce", "");
  settings.lineage = {json.value("remix_of", ""), json.value("sources", std::vector<RoomId>()),
                      json.value("unpublishable", false)};
  if (json.contains("class_copy")) settings.copy = json["class_copy"].get<ClassCopy>();
  return settings;
}

}  // namespace sandlot
