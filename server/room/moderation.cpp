#include "server/room/moderation.hpp"

namespace sandlot {

std::optional<std::string> Moderation::why_kept_out(const Visitor& visitor) {
  std::erase_if(kicked_until_, [&](const auto& entry) { return entry.second <= now_(); });
  if (kicked_until_.contains(visitor.player) && !is_owner(settings_, visitor)) {
    return "the owner has sent you out of this room for a minute";
  }
  return why_denied(settings_, visitor, Privilege::see);
}

void Moderation::require(const Visitor& visitor, Privilege privilege) {
  if (const auto& shutdown = connections_.shutdown()) {
    const bool deleted = shutdown->code == CloseCode::deleted;
    throw Refusal{deleted ? Refusal::not_found : Refusal::unavailable, shutdown->reason};
  }
  if (const auto why = why_kept_out(visitor)) throw Refusal{Refusal::forbidden, *why};
  sandlot::require(settings_, visitor, privilege);
}

void Moderation::review(Seat& seat) {
  const auto why = why_kept_out(seat.visitor);
  Permissions permissions = permissions_of(settings_, seat.visitor, world_.rules());
  permissions.may_draw = permissions.may_draw && !why;
  const bool unseated = seat.permissions.role == Role::owner && permissions.role != Role::owner;
  const bool changed = std::exchange(seat.permissions, permissions) != permissions;
  if (why && seat.peer != nullptr) {
    return connections_.close(*seat.peer, CloseCode::forbidden,
                              unseated ? "you are no longer an owner, and " + *why : *why);
  }
  if (changed) seat.send(std::move(permissions));
  const Restrictions restrictions = restrictions_of(settings_, seat.visitor);
  if (std::exchange(seat.restrictions, restrictions) != restrictions) seat.send(restrictions);
}

void Moderation::change_settings(const std::function<void(Settings&)>& change) {
  require_not_shut();
  Settings changed = settings_;
  change(changed);
  changed.was_listed = settings_.was_listed || settings_.is_listed();
  // Shutting out newcomers lets in whomever the room knows at that moment.
  if (changed.regulars && !settings_.regulars) {
    for (const KnownPerson& known : people_.known()) changed.regulars->insert(known.person.player);
  }
  settings_ = std::move(changed);
  publish_settings();
}

void Moderation::change_person(const Fingerprint& player,
                               const std::function<void(Person&)>& change) {
  change(people_.remember(player));
  publish_settings();
}

void Moderation::keep_areas(std::vector<KeptArea> areas) {
  for (const KeptArea& area : areas) {
    const auto has_same_holder = [&](const KeptArea& old) { return old.holder == area.holder; };
    if (!area.holder.empty() && area.holder != everyone &&
        std::none_of(settings_.areas.begin(), settings_.areas.end(), has_same_holder))
      people_.remember(area.holder);
  }
  change_settings([&](Settings& settings) { settings.areas = std::move(areas); });
}

void Moderation::kick(const Fingerprint& player) {
  kicked_until_[people_.remember(player).player] = now_() + kick_us;
  for (auto& [id, seat] : seats_) review(seat);
}

void Moderation::unseat(const Fingerprint& player) {
  people_.remember(player);  // so that they can still be found, and banned, afterwards
  change_settings([&](Settings& settings) {
    if (settings.maker == player) settings.maker.clear();
    settings.owner_key = new_key(KeyKind::owner);
  });
}

void Moderation::require_not_shut() const {
  if (const auto& shutdown = connections_.shutdown()) {
    throw Refusal{Refusal::unavailable, shutdown->reason};
  }
}

void Moderation::publish_settings() {
  require_not_shut();
  world_.recorder().store_with_settings(now_());
  for (auto& [id, seat] : seats_) review(seat);
  connections_.broadcast(make_packet(info()));
}

}  // namespace sandlot
