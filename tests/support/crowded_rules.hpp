// Rules with as many materials as there can be, so that most ids are past the range of a signed
// byte. This builds as WASM too.
#pragma once

#include <deque>

#include "common/rules/versions.hpp"

namespace sandlot {

// The latest rules, and copies of their materials under other names until there are `ids`.
inline RulesDefinition padded_definition(size_t ids) {
  static std::deque<std::string> names;
  RulesDefinition rules = definition_of_version(latest_rules().version());
  for (size_t source = 1; rules.materials.size() < ids; ++source) {
    MaterialSpec copy = rules.materials[source];
    if (copy.phase == Phase::solid) continue;  // so that liquids and powders get high ids too
    copy.name = names.emplace_back(std::string(copy.name) + "-copy");
    rules.materials.push_back(copy);
  }
  return rules;
}

inline const Ruleset& crowded_rules() {
  static const auto rules = std::get<0>(Ruleset::compile(padded_definition(max_material_ids)));
  return *rules;
}

// The latest rules, but for one seed in three the crowded ones.
inline const Ruleset& rules_for_seed(uint32_t seed) {
  return seed % 3 == 2 ? crowded_rules() : latest_rules();
}

}  // namespace sandlot
