#include "server/access/rights.hpp"

#include <algorithm>

#include "common/brush/clip.hpp"
#include "common/state/cloners.hpp"
#include "server/refusal.hpp"

namespace sandlot {
namespace {

constexpr std::string_view not_theirs_to_publish =
    "this world was forked from a room that only its owner may publish from";

std::optional<std::string> why_muted(const Settings& settings, const Visitor& visitor) {
  const Person* person = settings.person(visitor.player);
  if (person != nullptr && person->muted) return "the owner has muted you";
  return std::nullopt;
}

std::optional<std::string> why_entry_denied(const Settings& settings, const Visitor& visitor) {
  for (const Person& person : settings.people) {
    if ((person.banned &&
         person.player == (visitor.player.empty() ? visitor.address : visitor.player)) ||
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

bool guests_may_publish(const Settings& settings) {
  if (settings.publishing == Publishing::if_listed) return settings.is_listed() && !settings.copy;
  return settings.publishing == Publishing::everyone;
}

std::optional<std::string> why_denied(const Settings& settings, const Visitor& visitor,
                                      Privilege privilege) {
  if (visitor.is_host) return std::nullopt;
  if (settings.closed) return "the host has closed this room";
  const bool owner = is_owner(settings, visitor);
  if (auto why = owner ? std::nullopt : why_entry_denied(settings, visitor)) return why;
  if (settings.lineage.unpublishable &&
      (privilege == Privilege::publish || privilege == Privilege::teach)) {
    return std::string(not_theirs_to_publish);
  }
  if (owner) return std::nullopt;

  switch (privilege) {
    case Privilege::see:
      return std::nullopt;
    case Privilege::chat:
      return why_muted(settings, visitor);
    case Privilege::draw:
    case Privilege::control:
      if (role_of(settings, visitor) == Role::watcher) return "your link is only for watching";
      if (settings.locked) return "the owner has locked drawing";
      if (settings.copy && settings.copy->held) return "the teacher has paused the class";
      if (privilege == Privilege::control && settings.controls == Right::no && !settings.unclaimed)
        return "only the room's owner can clear, pause, load or restore it";
      return std::nullopt;
    case Privilege::fork:
      // Its maker would own it, and so be free of the teacher's limits and pause.
      if (settings.copy) return "only the teacher can fork a class's work";
      return std::nullopt;
    case Privilege::publish:
      if (guests_may_publish(settings)) return why_muted(settings, visitor);
      return settings.copy ? "only the teacher can publish a class's work"
                           : "only the room's owner can publish from it";
    case Privilege::manage:
    case Privilege::teach:
      break;
  }
  return "only the room's owner can do that";
}

void require(const Settings& settings, const Visitor& visitor, Privilege privilege) {
  if (const auto why = why_denied(settings, visitor, privilege))
    throw Refusal{Refusal::forbidden, *why};
}

void require_allowed_change(const Settings& before, const Settings& after, const Visitor& owner) {
  if (owner.is_host) return;
  if (after.closed != before.closed)
    throw Refusal{Refusal::forbidden, "only the host can close a room"};
  // Listing the room would show everyone a world that may not be published.
  if (after.lineage.unpublishable && after.visibility == Visibility::listed &&
      before.visibility != Visibility::listed) {
    throw Refusal{Refusal::forbidden,
                  std::string(not_theirs_to_publish) + ", so it cannot be listed"};
  }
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
