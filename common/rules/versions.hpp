// The versions of the rules that this build has. A history plays only under the rules that made it,
// so a version that has been released never changes and is never taken out.
#pragma once

#include "common/rules/ruleset.hpp"

namespace sandlot {

// From 1 up to latest_rules().version().
RulesDefinition definition_of_version(int version);

// Oldest first.
std::vector<const Ruleset*> every_version();
const Ruleset& classic_rules();
// What new rooms and plain scenes get.
const Ruleset& latest_rules();

// Null if this build has no such version.
const Ruleset* rules_of_version(int64_t version);
// Null if no version in this build has that id.
const Ruleset* rules_with_id(RulesId id);
// Takes a version's name, or "latest". Null for anything else.
const Ruleset* rules_named(std::string_view name);
// Every name that rules_named() takes.
std::vector<std::string> rules_names();

using RulesOrFault = std::variant<std::shared_ptr<const Ruleset>, std::string>;
// The rules of `version`, without any pack that it has, and with a compiled pack added. No bytes
// are no pack.
RulesOrFault rules_with_pack(const Ruleset& version, ByteView pack);
// The same, for the version that the pack says it extends.
RulesOrFault rules_of_pack(ByteView pack);
// The rules of `version`, with any pack that `rules` have. Columns that are new take their
// defaults.
RulesOrFault rules_moved_to(const Ruleset& rules, const Ruleset& version);

// The text of the pack that `rules` have, or nothing.
std::string_view pack_text_of(const Ruleset& rules);

// Whether a build whose latest rules have the id `newest` can step a world under `rules`.
bool can_step(RulesId newest, const Ruleset& rules);

}  // namespace sandlot
