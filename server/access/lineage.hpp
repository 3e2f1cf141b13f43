// What a fork, a work or a class inherits from the room that it is taken from. Whoever makes a room
// owns it, so without this a guest could do from a copy what they may not do from the original.
#pragma once

#include "server/access/settings.hpp"

namespace sandlot {

RoomId id_of_room(const std::string& name, const Settings& settings);
std::string name_of_room(const RoomId& id);

// The lineage of whatever `taker` takes from a room. It is settled at that moment: a later change
// of the room's settings neither frees nor binds it.
Lineage lineage_from(const std::string& name, const Settings& room, const Visitor& taker);

// The settings that a fork starts with.
Settings settings_of_fork(const std::string& name, const Settings& room, const Visitor& taker);
// The settings that each pupil's copy starts with.
Settings settings_of_class(const std::string& name, const Settings& room, const Visitor& teacher);

}  // namespace sandlot
