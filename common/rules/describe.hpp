// What the tables say about a material, in words, for the palette and the manual.
#pragma once

#include <string>
#include <vector>

#include "common/rules/ruleset.hpp"

namespace sandlot {

// A change, as a page of a player's book of discoveries.
struct Discovery {
  std::string key;  // the same under any rules, such as "salt+water" or "ice/heat"
  std::string material;
  std::string with;  // another material, or words such as "heat"
  std::string result;
  std::string conditions{};
};

// Nothing if the rules have no such change, or it is too common to count.
std::optional<Discovery> discovery_of(const Ruleset& rules, Change change);
std::vector<Discovery> every_discovery(const Ruleset& rules);

// Short phrases such as "over 100 °C: steam", one for each way in which it changes.
std::vector<std::string> changes_of(const Ruleset& rules, Material material);

// The materials that a player can paint and that it reacts with, in the order of the palette.
std::vector<Material> reaction_partners(const Ruleset& rules, Material material);

// The materials that it can be made from, in the order of the palette.
std::vector<Material> sources_of(const Ruleset& rules, Material material);

// Such as "Liquid, 1000 kg/m³, 20 °C".
std::string summary_of(const MaterialSpec& s);

}  // namespace sandlot
