#include "server/store/room_eraser.hpp"

#include "server/store/deleted_rooms.hpp"

namespace sandlot {
namespace {

void commit_deletion(Store& store, Lease& lease, const std::function<void()>& deletion) {
  const auto under_lease = [&] {
    lease.check(store);
    if (lease.lost) throw StoreError("room " + lease.room + " has passed to another node");
    deletion();
  };
  try {
    store.transaction(under_lease);
  } catch (const StoreError& error) {
    if (error.cause != StoreError::full_disk) throw;
    store.transaction(under_lease);  // the failure has released the disk's reserve
  }
}

// Returns false if the deletion met damage, and so did nothing.
bool delete_unless_damaged(Store& store, Lease& lease, const std::function<void()>& deletion) {
  try {
    commit_deletion(store, lease, deletion);
    return true;
  } catch (const StoreError& error) {
    if (error.cause != StoreError::damage) throw;
    store.damage().note(lease.room, "some of what was to be deleted");
    return false;
  }
}

}  // namespace

void erase_room(Store& store, Lease& lease) {
  const std::string& room = lease.room;
  for (const int64_t id : store.checkpoint_ids(room)) {
    const auto delete_from = [&](std::string_view table) {
      store.query("DELETE FROM " + std::string(table) + " WHERE room = $1 AND id = $2", {room, id});
    };
    const auto delete_from_all = [&] {
      for (const std::string_view table : history_tables) delete_from(table);
    };
    if (delete_unless_damaged(store, lease, delete_from_all)) continue;
    for (const std::string_view table : history_tables) {
      delete_unless_damaged(store, lease, [&] { delete_from(table); });
    }
  }
  delete_unless_damaged(store, lease,
                        [&] { store.query("DELETE FROM thumbnails WHERE room = $1", {room}); });
  commit_deletion(store, lease, [&] {
    note_deletion(store, room);
    store.remove_room(room);
  });
}

}  // namespace sandlot
