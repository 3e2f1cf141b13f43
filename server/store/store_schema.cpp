// The store as a whole: its tables, its version, and copying it.
#include "server/store/salvage.hpp"
#include "server/store/store.hpp"

namespace sandlot {
namespace {

struct Table {
  std::string name;
  std::string columns;  // BLOB stands for the dialect's type
  std::string key;
  int since = 1;  // the version of the store that added it
};

// What is large lies apart from what is often updated, since an update writes a whole row again.
const std::array<Table, 11> tables{{
    {"meta", "name TEXT, value TEXT", "name"},
    {"rooms",
     "room TEXT, title TEXT, listed BIGINT, closed BIGINT, visited_at BIGINT, width BIGINT, height "
     "BIGINT, settings TEXT",
     "room"},
    {"thumbnails", "room TEXT, png BLOB", "room"},
    {"checkpoints",
     "room TEXT, id BIGINT, occasion TEXT, label TEXT, kept BIGINT, at BIGINT, ticks BIGINT, "
     "keyframe_bytes BIGINT, journal_bytes BIGINT, heading BLOB",
     "room, id"},
    {"keyframes", "room TEXT, id BIGINT, keyframe BLOB, ledger BLOB", "room, id"},
    {"damaged", "room TEXT, id BIGINT, keyframe BLOB, ledger BLOB", "room, id"},
    {"pages", "room TEXT, id BIGINT, number BIGINT, page BLOB", "room, id, number"},
    {"works",
     "id TEXT, title TEXT, description TEXT, author TEXT, maker TEXT, owner_key TEXT, listed "
     "BIGINT, at BIGINT, remix_of TEXT, ticks BIGINT",
     "id", 2},
    {"work_files", "id TEXT, replay BLOB, thumbnail BLOB, picture BLOB", "id", 2},
    {"classes", "id TEXT, settings TEXT, paused BIGINT, pauses BIGINT, resets BIGINT", "id", 2},
    {"pupils", "id TEXT, player TEXT, name TEXT, room TEXT", "id, player", 2},
}};
// After `meta` and `rooms`, the tables whose rows belong to a room, and then to a published work.
const std::span<const Table> room_tables = std::span(tables).subspan(2, 5);
const std::span<const Table> work_tables = std::span(tables).subspan(7);

std::string creation_of(const Table& table, const Dialect& dialect) {
  std::string columns = table.columns;
  for (size_t at = 0; (at = columns.find("BLOB", at)) != std::string::npos; ++at) {
    columns.replace(at, 4, dialect.blob_type);
  }
  return "CREATE TABLE " + table.name + " (" + columns + ", PRIMARY KEY (" + table.key + "))";
}

// Copies the rows of one room or work, or all if `owner` is null. Returns whether none was lost.
bool copy_rows(Store& from, Store& to, const Table& table, const std::string* owner,
               Losses& losses) {
  Selection selection{"*", table.name, table.key};
  const bool of_room = table.key.starts_with("room");
  if (owner != nullptr)
    selection = {"*", table.name, table.key, of_room ? "room = $1" : "id = $1", {*owner}};
  Salvage found = salvage(from, selection);
  for (const Row& row : found.rows) {
    to.query("INSERT INTO " + table.name + " VALUES (" + placeholders(row.values.size()) + ")",
             row.values);
  }
  for (Row& key : found.lost) {
    std::string loss = (key.values.empty() ? "the rows of `" : "a row of `") + table.name + "`";
    if (owner != nullptr) loss += (of_room ? " for room " : " for work ") + *owner;
    if (of_room && key.values.size() > 1) loss += ", checkpoint " + std::to_string(key.number(1));
    losses.push_back(std::move(loss));
  }
  return found.lost.empty();
}

}  // namespace

Store::Store(std::unique_ptr<Database> database, Access access) : database_(std::move(database)) {
  const Dialect& dialect = database_->dialect();
  transaction([&] {
    query(dialect.lock_schema);
    if (query(dialect.has_meta_table).at(0).number(0) == 0) {
      if (access == Access::read) throw StoreError("it is not a Sandlot database");
      create_tables_after(0);
      put_meta("salt", random_letters(26));
      renew_host_key();
    }
    const std::string version = meta("version");
    if (version == std::to_string(store_version)) return;
    if (version != "1")
      throw NewerFormat("it is in format " + version + ", and needs a newer Sandlot");
    if (access == Access::write) return create_tables_after(1);
    version_ = 1;
  });
}

// No version has changed a table, so a node of the last one goes on working beside this.
void Store::create_tables_after(int version) {
  for (const Table& table : tables) {
    if (table.since > version) query(creation_of(table, database_->dialect()));
  }
  if (version < 1) query("CREATE INDEX rooms_by_visit ON rooms (listed, visited_at)");
  if (version < 2) query("CREATE INDEX works_by_age ON works (listed, at)");
  put_meta("version", std::to_string(store_version));
}

void Store::transaction(const std::function<void()>& work) {
  const std::lock_guard lock(mutex_);
  try {
    query("BEGIN");
    in_transaction_ = true;
    work();
    in_transaction_ = false;
    query("COMMIT");
  } catch (...) {
    roll_back();
    throw;
  }
}

// It ends without a commit, which SQLite would refuse once a query has met damage.
void Store::snapshot(const std::function<void()>& work) {
  const std::lock_guard lock(mutex_);
  try {
    query(database_->dialect().begin_snapshot);
    query(database_->dialect().allow_idling);
    in_transaction_ = true;
    work();
  } catch (...) {
    roll_back();
    throw;
  }
  roll_back();
}

void Store::roll_back() {
  in_transaction_ = false;
  try {
    query("ROLLBACK");
  } catch (const StoreError&) {
    // A failure has ended the transaction already.
  }
}

std::vector<Row> Store::query(std::string_view sql, const std::vector<Value>& parameters) {
  const std::lock_guard lock(mutex_);
  return database_->query(sql, parameters);
}

std::optional<std::vector<Row>> Store::query_unless_damaged(std::string_view sql,
                                                            const std::vector<Value>& parameters) {
  const std::lock_guard lock(mutex_);
  // After a failure, PostgreSQL goes on with a transaction only from a savepoint.
  if (in_transaction_) query("SAVEPOINT whole");
  std::optional<std::vector<Row>> rows;
  try {
    rows = query(sql, parameters);
  } catch (const StoreError& error) {
    if (error.cause != StoreError::damage) throw;
    if (in_transaction_) query("ROLLBACK TO whole");
  }
  if (in_transaction_) query("RELEASE whole");
  return rows;
}

std::string Store::meta(const std::string& name) {
  std::vector<Row> rows = query("SELECT value FROM meta WHERE name = $1", {name});
  if (rows.empty()) throw StoreError("it is not a Sandlot database");
  return rows[0].text(0);
}

void Store::put_meta(const std::string& name, const std::string& value) {
  query("INSERT INTO meta VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2",
        {name, value});
}

Keyring Store::keyring() { return {meta("host_key"), meta("salt")}; }

void Store::renew_host_key() { put_meta("host_key", new_key(KeyKind::host)); }

int64_t Store::bytes_used() { return query(database_->dialect().bytes_used).at(0).number(0); }

void Store::remove_room(const std::string& name) {
  query("DELETE FROM rooms WHERE room = $1", {name});
}

Losses Store::copy_to(Store& other) {
  Losses losses;
  const auto copy_all = [&] {
    other.query(other.database_->dialect().allow_idling);
    if (!other.rooms(false, 1).empty() || !other.query("SELECT 1 FROM works LIMIT 1").empty()) {
      throw StoreError("the database to copy into has rooms already");
    }
    other.query("DELETE FROM meta");
    copy_rows(*this, other, tables[0], nullptr, losses);
    other.put_meta("version", std::to_string(store_version));
    // A room at a time, so that no more than one is in memory.
    for (Row& row : query("SELECT room FROM rooms ORDER BY room")) {
      const std::string room = row.text(0);
      // Without its settings, a room's history would belong to whoever next took its name.
      if (!copy_rows(*this, other, tables[1], &room, losses)) {
        losses.back() = "the settings of room " + room + ", and so all of that room";
        continue;
      }
      for (const Table& table : room_tables) copy_rows(*this, other, table, &room, losses);
    }
    if (version_ < work_tables.front().since) return;
    for (Row& row : query("SELECT id FROM works ORDER BY id")) {
      const std::string work = row.text(0);
      for (const Table& table : work_tables) copy_rows(*this, other, table, &work, losses);
    }
  };
  snapshot([&] { other.transaction(copy_all); });
  return losses;
}

}  // namespace sandlot
