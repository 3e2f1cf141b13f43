#include "server/store/deleted_rooms.hpp"

namespace sandlot {
namespace {

std::string meta_name_of(Store& store, const std::string& room) {
  return "deleted " + store.keyring().fingerprint(room);
}

// The column `listed` is asked first, since it can be read even if the settings are damaged.
bool was_public(Store& store, const std::string& name) {
  if (!store.query("SELECT 1 FROM rooms WHERE room = $1 AND listed = 1", {name}).empty())
    return true;
  try {
    const std::optional<StoredRoom> room = store.room_without_lists(name);
    return !room || room->settings.is_listed();
  } catch (const StoreError& error) {
    if (error.cause != StoreError::damage) throw;
    return false;
  }
}

}  // namespace

void note_deletion(Store& store, const std::string& name) {
  store.query(
      "INSERT INTO meta VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2 "
      "WHERE meta.value <> ''",
      {meta_name_of(store, name), was_public(store, name) ? "listed" : ""});
}

bool was_deleted(Store& store, const std::string& name) {
  return !store.query("SELECT 1 FROM meta WHERE name = $1", {meta_name_of(store, name)}).empty();
}

bool is_name_retired(Store& store, const std::string& name) {
  return !store
              .query("SELECT 1 FROM meta WHERE name = $1 AND value = ''",
                     {meta_name_of(store, name)})
              .empty();
}

}  // namespace sandlot
