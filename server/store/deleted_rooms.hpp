// The names of rooms that have been deleted. Guests still have the address, and whoever opened it
// first would own a new room there and put it in the list. So no other room may take a private
// room's name, and a listed room's is only for someone who comes afresh.
//
// Each is a row of `meta` that holds only a salted hash of the name. Each function throws a
// StoreError if the database fails.
#pragma once

#include "server/store/store.hpp"

namespace sandlot {

// Call this before the room's row is removed.
void note_deletion(Store& store, const std::string& name);
// Whether a room of this name has ever been deleted.
bool was_deleted(Store& store, const std::string& name);
// Whether that room was private.
bool is_name_retired(Store& store, const std::string& name);

}  // namespace sandlot
