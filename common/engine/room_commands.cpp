#include "common/engine/room_commands.hpp"

#include "common/engine/simulation.hpp"
#include "common/rules/versions.hpp"

namespace sandlot {

void Steer::apply(const Target& target) const {
  for (const Correction& correction : corrections)
    correct(target.pieces, correction, target.simulation.pull());
  for (const Knock& knock : knocks) crack(target.canvas.world(), target.pieces, knock);
  if (!target.simulation.rules().features().fractures) return;
  for (const Fracture& fracture : fractures) shatter(target.canvas.world(), fracture);
  for (const Snap& snap : snaps) target.joints.remove(target.canvas.world(), snap.joint);
}

void Fence::apply(const Target& target) const {
  target.simulation.fences().put_up(target.player, closed, target.canvas.world().layout());
}

std::optional<MaterialMap> ChangeRules::map_from(const Ruleset& rules) const {
  const Ruleset* plain = rules_of_version(version);
  if (plain == nullptr) return std::nullopt;
  const RulesOrFault moved = rules_moved_to(rules, *plain);
  const auto* changed = std::get_if<0>(&moved);
  return changed != nullptr ? std::optional(MaterialMap(rules, **changed)) : std::nullopt;
}

void ChangeRules::apply(const Target& target) const {
  if (const auto map = map_from(target.simulation.rules())) target.simulation.change_rules(*map);
}

std::optional<MaterialMap> ChangePack::map_from(const Ruleset& rules) const {
  const RulesOrFault compiled = rules_with_pack(rules, pack);
  const auto* changed = std::get_if<0>(&compiled);
  if (changed == nullptr) return std::nullopt;
  std::vector<std::string> names = rules.names_by_id();
  for (std::string& name : names) {
    if ((*changed)->find(name)) continue;
    const auto found = std::find_if(substitutions.begin(), substitutions.end(),
                                    [&](const Substitution& s) { return s.removed == name; });
    name = found != substitutions.end() ? found->by : "empty";
  }
  return MaterialMap(names, **changed);
}

void ChangePack::apply(const Target& target) const {
  if (const auto map = map_from(target.simulation.rules())) target.simulation.change_rules(*map);
}

}  // namespace sandlot
