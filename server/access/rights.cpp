#include "server/access/rights.hpp"

#include <algorithm>

#include "common/brush/clip.hpp"
#include "common/state/cloners.hpp"
#include "server/refusal.hpp"

namespace sandlot {
namespace {

std::optional<std::string> why_entry_denied(const Settings& settings, const Visitor& visitor) {
  for (const Person& person : settings.people) {
    if ((person.banned && person.player == visitor.player) ||
        (person.address_banned && person.address == visitor.address)) {
      return "you are banned from this room";
    }
  }
  if (settings.visibility == Visibility::invite_only && !visitor.holds(settings.draw_key) &&
      !visitor.holds(settings.watch_key)) {
    return "this room is invite-only; ask its owner for a link";
  }
  if (settings.regulars && !settings.regulars->contains(visitor.player)) {
    return "this room is not taking newcomers";
  }
  return std::nullopt;
}

Role role_of(const Settings& settings, const Visitor& visitor) {
  if (is_owner(settings, visitor)) return Role::owner;
  const bool invited =
      settings.visibility != Visibility::invite_only || visitor.holds(settings.draw_key);
  return invited ? Role::drawer : Role::watcher;
}

// How many cloners pour each material, by its name.
std::map<std::string_view, int> cloners_by_material(const World& world) {
  const Ruleset& rules = world.rules();
  std::map<std::string_view, int> cloners;
  for_each_filled(world, [&](Index at) {
    if (rules.spec(world.material(at)).behaviour != Behaviour::cloner) return;
    ++cloners[rules.spec(material_poured_by(rules, world.cell(at))).name];
  });
  return cloners;
}

}  // namespace

bool is_owner(const Settings& settings, const Visitor& visitor) {
  return visitor.is_host || visitor.holds(settings.owner_key) ||
         (!visitor.player.empty() && visitor.player == settings.maker);
}

std::optional<std::string> why_denied(const Settings& settings, const Visitor& visitor,
                                      Privilege privilege) {
  if (settings.closed && !visitor.is_host) return "the host has closed this room";
  if (is_owner(settings, visitor)) return std::nullopt;
  if (auto why = why_entry_denied(settings, visitor); why || privilege == Privilege::see)
    return why;
  if (privilege == Privilege::manage) return "only the room's owner can do that";
  if (privilege == Privilege::chat) {
    const Person* person = settings.person(visitor.player);
    return person != nullptr && person->muted ? std::optional("the owner has muted you")
                                              : std::nullopt;
  }
  if (role_of(settings, visitor) == Role::watcher) return "your link is only for watching";
  if (settings.locked) return "the owner has locked drawing";
  if (privilege == Privilege::control && settings.controls == Right::no && !settings.unclaimed) {
    return "only the room's owner can clear, pause, load or restore it";
  }
  return std::nullopt;
}

void require(const Settings& settings, const Visitor& visitor, Privilege privilege) {
  if (const auto why = why_denied(settings, visitor, privilege))
    throw Refusal{Refusal::forbidden, *why};
}

Permissions permissions_of(const Settings& settings, const Visitor& visitor, const Ruleset& rules) {
  const auto may = [&](Privilege privilege) { return !why_denied(settings, visitor, privilege); };
  Permissions permissions{
      role_of(settings, visitor), may(Privilege::draw), may(Privilege::chat), Right::yes, {}};
  if (permissions.role == Role::owner) return permissions;
  if (!settings.unclaimed)
    permissions.controls = may(Privilege::control) ? settings.controls : Right::no;
  if (const auto& allowed = settings.materials) {
    for (const Material material : rules.materials()) {
      if (material != Material::empty &&
          std::count(allowed->begin(), allowed->end(), rules.spec(material).name) == 0) {
        permissions.barred.push_back(material);
      }
    }
  }
  return permissions;
}

Restrictions restrictions_of(const Settings& settings, const Visitor& visitor) {
  const bool owner = is_owner(settings, visitor);
  Restrictions restrictions{owner ? std::vector<Tool>() : settings.barred_tools, {}};
  for (const auto& [cells, holder] : settings.areas) {
    const Person* person = settings.person(holder);
    std::string name = person != nullptr ? person->profile.name : "";
    if (name.empty() && !holder.empty()) name = holder == everyone ? "Everyone" : "Guest";
    const bool holds = holder == everyone || (!holder.empty() && holder == visitor.player);
    restrictions.areas.push_back({cells, name, owner || holds});
  }
  return restrictions;
}

void require_unrestricted(const Settings& settings, const Visitor& visitor, const Command& command,
                          const World& world) {
  const std::string objection = restrictions_of(settings, visitor).objection_to(command, world);
  if (!objection.empty()) throw Refusal{Refusal::forbidden, objection};
}

std::optional<std::string> why_barred(const Permissions& permissions, const World& cells) {
  if (permissions.barred.empty()) return std::nullopt;
  const MaterialSet held = materials_in(cells);
  for (const Material material : permissions.barred) {
    if (held.contains(material)) return barred_message(cells.rules().spec(material));
  }
  return std::nullopt;
}

std::optional<std::string> why_restore_barred(const Permissions& permissions, const World& past,
                                              const World& present) {
  if (permissions.barred.empty()) return std::nullopt;
  auto past_cloners = cloners_by_material(past);
  auto present_cloners = cloners_by_material(present);
  for (const Material material : permissions.barred) {
    const MaterialSpec& spec = past.rules().spec(material);
    const std::optional<Material> today = present.rules().find(spec.name);
    if (past.count(material) > (today ? present.count(*today) : 0) ||
        past_cloners[spec.name] > present_cloners[spec.name]) {
      return barred_message(spec);
    }
  }
  return std::nullopt;
}

std::string barred_message(const MaterialSpec& material) {
  return "the owner does not allow " + std::string(material.name) + " here";
}

}  // namespace sandlot
