// Who may do what in a room. The socket and the routes both ask here, and nowhere else.
#pragma once

#include "server/access/settings.hpp"

namespace sandlot {

// What a visitor may be allowed to do. Each needs `see`.
enum class Privilege : uint8_t {
  see,
  chat,
  draw,
  control,  // needs `draw`
  manage,
  fork,
  publish,  // needs `chat`
  teach,    // needs `manage` and `publish`
};

bool is_owner(const Settings& settings, const Visitor& visitor);
// Whether the room's settings let those who are not owners publish from it.
bool guests_may_publish(const Settings& settings);

// Why the visitor lacks the privilege, or nothing if they have it. A control may still need a vote.
std::optional<std::string> why_denied(const Settings& settings, const Visitor& visitor,
                                      Privilege privilege);
// Throws a Refusal, with the reason from why_denied, unless the visitor has the privilege.
void require(const Settings& settings, const Visitor& visitor, Privilege privilege);
// Throws a Refusal unless an owner may take a room's settings from `before` to `after`.
void require_allowed_change(const Settings& before, const Settings& after, const Visitor& owner);

// What a client is told that it may do. Only for a visitor who may see the room.
Permissions permissions_of(const Settings& settings, const Visitor& visitor, const Ruleset& rules);
// An owner is told of the areas too, and each is open to them.
Restrictions restrictions_of(const Settings& settings, const Visitor& visitor);
// Why these cells may not be loaded or pasted, or nothing if they hold no barred material and
// no cloner that pours one.
std::optional<std::string> why_barred(const Permissions& permissions, const World& cells);
// Why the world may not go back from `present` to `past`, or nothing if that adds no barred
// material and no cloner that pours one. The permissions are under the rules of `past`.
std::optional<std::string> why_restore_barred(const Permissions& permissions, const World& past,
                                              const World& present);
// What someone is told who uses a barred material.
std::string barred_message(const MaterialSpec& material);

}  // namespace sandlot
