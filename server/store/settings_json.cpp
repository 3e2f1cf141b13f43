#include "server/store/settings_json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace sandlot {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Rect, left, top, right, bottom)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KeptArea, cells, holder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ClassCopy, of_class, pauses, resets, held,
                                                was_running)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, visibility, controls, locked, unclaimed)

std::string settings_to_json(const Settings& settings) {
  nlohmann::json json = settings;
  if (settings.was_listed) json["was_listed"] = true;
  if (settings.only_claimed) json["only_claimed"] = true;
  if (settings.regulars) json["only_regulars"] = true;
  if (settings.materials) json["materials"] = *settings.materials;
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

Settings settings_from_json(const std::string& text) {
  const auto json = nlohmann::json::parse(text);
  auto settings = json.get<Settings>();
  settings.was_listed = json.value("was_listed", false);
  settings.only_claimed = json.value("only_claimed", false);
  if (json.value("only_regulars", false)) settings.regulars.emplace();
  if (json.contains("materials")) {
    settings.materials = json["materials"].get<std::vector<std::string>>();
  }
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
