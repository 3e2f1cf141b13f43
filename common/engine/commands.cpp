#include "common/engine/commands.hpp"

#include "common/rules/versions.hpp"

namespace sandlot {

Brush translated(Brush brush, const MaterialMap& map) {
  brush.material = map.ours(brush.material);
  return brush;
}

Command translated(Command command, const MaterialMap& map) {
  if (Brush* brush = brush_of(command)) *brush = translated(*brush, map);
  if (auto* paste = std::get_if<Paste>(&command)) {
    const auto piece = piece_of(*paste, map.rules(), &map);
    const auto* cells = std::get_if<World>(&piece);
    paste->delta = cells != nullptr ? encode_chunk(*cells, 0) : Bytes{};
  }
  if (auto* patch = std::get_if<Patch>(&command)) patch->delta.clear();
  return command;
}

std::optional<MaterialMap> change_of_rules(const Ruleset& rules, const Command& command) {
  if (const auto* change = std::get_if<ChangeRules>(&command)) {
    const Ruleset* version = rules_of_version(change->version);
    return version != nullptr ? std::optional(MaterialMap(rules, *version)) : std::nullopt;
  }
  const auto* change = std::get_if<ChangePack>(&command);
  if (change == nullptr) return std::nullopt;
  const RulesOrFault compiled = rules_with_pack(rules, change->pack);
  const auto* changed = std::get_if<0>(&compiled);
  if (changed == nullptr) return std::nullopt;
  std::vector<std::string> names = rules.names_by_id();
  for (std::string& name : names) {
    if ((*changed)->find(name)) continue;
    const auto found = std::find_if(change->substitutions.begin(), change->substitutions.end(),
                                    [&](const Substitution& s) { return s.removed == name; });
    name = found != change->substitutions.end() ? found->by : "empty";
  }
  return MaterialMap(names, **changed);
}

}  // namespace sandlot
