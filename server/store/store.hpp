// What a server keeps: its rooms' settings, checkpoints and journals. The tables are described in
// docs/formats.md.
//
// Every member is thread-safe, waits for the database, and throws a StoreError if that fails. A
// write that is made twice does no harm, since a commit whose answer was lost is tried again.
// What reads a room's history or thumbnail leaves out what is damaged, and notes it in damage().
#pragma once

#include <functional>
#include <mutex>

#include "server/room/archive.hpp"
#include "server/store/damage_log.hpp"
#include "server/store/database.hpp"
#include "server/store/fair_mutex.hpp"

namespace sandlot {

struct StoredRoom {
  Settings settings;
  Size size;
};

struct RoomSummary {
  std::string name;
  std::string title;
  bool listed = false;
  int64_t visited_at = 0;  // seconds since 1970
};

// A checkpoint's records, each a zstd frame.
struct PackedCheckpoint {
  Bytes header;
  Bytes keyframe;  // empty if it has been thinned or cannot be read, and then so is the ledger
  Bytes ledger;
  std::vector<Bytes> pages;
  bool pages_lost = false;  // then `pages` has those before the first that cannot be read
};

// What becomes of the rows that a checkpoint gives up. One that is damaged cannot be deleted.
enum class Rows : uint8_t { remove, abandon };

// A line for each thing that could not be copied because it is damaged.
using Losses = std::vector<std::string>;

class Store {
 public:
  // With `write`, it sets up a database that is new, and migrates an older one. Throws, and changes
  // nothing, if the database is a newer Sandlot's, or an older one is still serving rooms from it.
  Store(std::unique_ptr<Database> database, Access access);

  // Commits all of `queries` or none of it. No other thread's query runs in between.
  void transaction(const std::function<void()>& queries);
  std::vector<Row> query(std::string_view sql, const std::vector<Value>& parameters = {});
  // Nothing if the query meets damage.
  std::optional<std::vector<Row>> query_unless_damaged(std::string_view sql,
                                                       const std::vector<Value>& parameters);
  DamageLog& damage() { return damage_; }

  Keyring keyring();
  void renew_host_key();
  int64_t bytes_used();
  // Copies all that can be read, as of one moment, and brings the copy to the latest version.
  // Throws if `other` holds any room.
  Losses copy_to(Store& other);

  bool has_room(const std::string& name);
  // Throws a StoreError, whose cause is `damage`, if its row in `rooms` cannot be read.
  std::optional<StoredRoom> room(const std::string& name);
  // The same in one query, with the lists of room_lists.hpp left empty. It is no basis for rights.
  std::optional<StoredRoom> room_without_lists(const std::string& name);
  // The rooms that were visited last come first.
  std::vector<RoomSummary> rooms(bool only_listed, int64_t most);
  // The listed rooms that have `text` in their name or title, in any case, in the same order.
  std::vector<RoomSummary> listed_rooms_with(const std::string& text, int64_t most);
  std::vector<std::string> rooms_made_by(const Fingerprint& player, int64_t most);
  std::vector<std::string> rooms_unvisited_since(int64_t time, int64_t most);
  std::set<std::string> closed_rooms();
  std::optional<Bytes> thumbnail(const std::string& room);
  // Writes all but the lists of room_lists.hpp.
  void put_room(const std::string& name, const Settings& settings, Size size, int64_t now);
  void put_visit(const std::string& room, int64_t now);
  void put_thumbnail(const std::string& room, const Bytes& png);

  // A room's checkpoints, the oldest first.
  std::vector<Checkpoint> checkpoints(const std::string& room);
  // Every id under which the room has a row, damaged and abandoned ones too, in order.
  std::set<int64_t> checkpoint_ids(const std::string& room);
  // The last of those, or 0.
  int64_t last_checkpoint_id(const std::string& room);
  std::optional<PackedCheckpoint> read(const std::string& room, int64_t id);
  // Adds a checkpoint with no keyframe, so that its journal can begin.
  void put_header(const std::string& room, const Checkpoint& checkpoint, const Bytes& header);
  // Adds a checkpoint's keyframe, and its header if that is not there yet.
  void put_checkpoint(const std::string& room, const Checkpoint& checkpoint,
                      const PackedCheckpoint& packed);
  void put_page(const std::string& room, JournalEnd end, const Bytes& page);
  // Takes away a checkpoint's name, so that it can be thinned like any other.
  void unname(const std::string& room, int64_t id);
  // A checkpoint is deleted once it has lost both its keyframe and its journal.
  void drop_keyframe(const std::string& room, int64_t id, Rows rows);
  void drop_journal(const std::string& room, int64_t id, Rows rows);
  // Moves a keyframe to where nothing reads or thins it.
  void set_aside(const std::string& room, int64_t id);

 private:
  // Runs `queries`, which only read, on the store as it is at one moment.
  void snapshot(const std::function<void()>& queries);
  void roll_back();
  bool has_table(const std::string& name);
  // The rooms whose row in `rooms` meets damage. It must be called outside a transaction.
  std::set<std::string> unreadable_rooms();
  // Throws if another node has a room loaded, which it could not save after a migration.
  void require_no_leases();
  void migrate_to(int version, const std::set<std::string>& unreadable = {});
  // Drops every table, and makes those of that version.
  void start_again_at(int version);
  // Adds the rooms and works that search does not know yet, as after a migration or a copy.
  void complete_search_tables();
  std::string meta(const std::string& name);
  void put_meta(const std::string& name, const std::string& value);
  void drop_if_bare(const std::string& room, int64_t id);

  FairMutex mutex_;
  std::unique_ptr<Database> database_;
  int version_ = 0;  // below store_version() for an older database that is only read
  bool in_transaction_ = false;
  DamageLog damage_;
};

}  // namespace sandlot
