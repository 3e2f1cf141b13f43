// The migration to version 4. Before it, a room's keys, people, removals and chat were all in one
// JSON text. This moves them from `old_rooms` into columns and tables.
#pragma once

#include <set>
#include <string>

namespace sandlot {

class Store;

// A room whose row is `unreadable`, or makes no sense, gets a row with no keys, which is reported
// as damaged whenever it is read. It keeps its name and history until the host deletes it.
// `old_rooms` is dropped, unless a row of it is unreadable, since then it cannot be.
void split_settings(Store& store, const std::set<std::string>& unreadable);

}  // namespace sandlot
