#include "server/store/room_eraser.hpp"

#include "server/store/deleted_rooms.hpp"
#include "server/store/migrations.hpp"
#include "server/store/salvage.hpp"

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

// Deletes the rows of the room, one to a transaction, and so all that are not damaged.
void delete_row_by_row(Store& store, Lease& lease, const Table& table) {
  const Salvage keys =
      salvage(store, {table.key, table.name, table.key, "room = $1", {lease.room}});
  for (const Row& key : keys.rows) {
    delete_unless_damaged(store, lease, [&] {
      store.query("DELETE FROM " + table.name + " WHERE (" + table.key + ") = (" +
                      placeholders(key.values.size()) + ")",
                  key.values);
    });
  }
}

void erase_checkpoint(Store& store, Lease& lease, int64_t id) {
  const std::vector<Table> tables = tables_of(Table::checkpoint);
  const auto delete_from = [&](const Table& table) {
    store.query("DELETE FROM " + table.name + " WHERE room = $1 AND id = $2", {lease.room, id});
  };
  const auto delete_from_all = [&] {
    for (const Table& table : tables) delete_from(table);
  };
  if (delete_unless_damaged(store, lease, delete_from_all)) return;
  for (const Table& table : tables)
    delete_unless_damaged(store, lease, [&] { delete_from(table); });
}

}  // namespace

void erase_room(Store& store, Lease& lease) {
  const std::string& room = lease.room;
  for (const int64_t id : store.checkpoint_ids(room)) erase_checkpoint(store, lease, id);

  const auto delete_from = [&](const std::vector<Table>& tables) {
    note_deletion(store, room);
    for (const Table& table : tables)
      store.query("DELETE FROM " + table.name + " WHERE room = $1", {room});
  };
  const std::vector<Table> tables = tables_of(Table::room);
  if (delete_unless_damaged(store, lease, [&] { delete_from(tables); })) return;
  // No row that can be read may stay, or the next room of this name would have it as its own.
  for (const Table& table : tables) {
    if (table.name != "rooms") delete_row_by_row(store, lease, table);
  }
  commit_deletion(store, lease, [&] { delete_from({table_named("rooms")}); });
}

}  // namespace sandlot
