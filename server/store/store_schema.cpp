// The store as a whole: its tables, its version, and copying it.
#include "server/store/store.hpp"

namespace sandlot {
namespace {

struct Table {
  std::string name;
  std::string columns;  // BLOB stands for the dialect's type
  std::string key;
};

// What is large lies apart from what is often updated, since an update writes a whole row again.
const std::array<Table, 7> tables{{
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
}};

std::string creation_of(const Table& table, const Dialect& dialect) {
  std::string columns = table.columns;
  for (size_t at = 0; (at = columns.find("BLOB", at)) != std::string::npos; ++at) {
    columns.replace(at, 4, dialect.blob_type);
  }
  return "CREATE TABLE " + table.name + " (" + columns + ", PRIMARY KEY (" + table.key + "))";
}

std::string insertion_into(const Table& table, size_t columns) {
  std::string places;
  for (size_t i = 1; i <= columns; ++i) places += (i > 1 ? ", $" : "$") + std::to_string(i);
  return "INSERT INTO " + table.name + " VALUES (" + places + ")";
}

}  // namespace

Store::Store(std::unique_ptr<Database> database, Access access) : database_(std::move(database)) {
  const Dialect& dialect = database_->dialect();
  transaction([&] {
    query(dialect.lock_schema);
    if (query(dialect.has_meta_table).at(0).number(0) == 0) {
      if (access == Access::read) throw StoreError("it is not a Sandlot database");
      for (const Table& table : tables) query(creation_of(table, dialect));
      query("CREATE INDEX rooms_by_visit ON rooms (listed, visited_at)");
      put_meta("version", std::to_string(store_version));
      put_meta("salt", random_letters(26));
      renew_host_key();
    }
    if (const std::string version = meta("version"); version != std::to_string(store_version)) {
      throw NewerFormat("it is in format " + version + ", and needs a newer Sandlot");
    }
  });
}

void Store::transaction(const std::function<void()>& work, std::string_view begin) {
  const std::lock_guard lock(mutex_);
  try {
    query(begin);
    work();
    query("COMMIT");
  } catch (...) {
    try {
      query("ROLLBACK");
    } catch (const StoreError&) {
      // The failure has ended the transaction already.
    }
    throw;
  }
}

std::vector<Row> Store::query(std::string_view sql, const std::vector<Value>& parameters) {
  const std::lock_guard lock(mutex_);
  return database_->query(sql, parameters);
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
  for (const Table& table : tables) {
    if (table.name != "meta") query("DELETE FROM " + table.name + " WHERE room = $1", {name});
  }
}

void Store::copy_to(Store& other) {
  // A room at a time, so that no more than one is in memory.
  const auto copy = [&](const Table& table, const std::string& which,
                        const std::vector<Value>& parameters) {
    for (const Row& row : query("SELECT * FROM " + table.name + which, parameters)) {
      other.query(insertion_into(table, row.values.size()), row.values);
    }
  };
  const auto copy_all = [&] {
    if (!other.rooms(false, 1).empty()) {
      throw StoreError("the database to copy into has rooms already");
    }
    other.query("DELETE FROM meta");
    copy(tables[0], "", {});
    for (const Row& room : query("SELECT room FROM rooms")) {
      for (const Table& table : std::span(tables).subspan(1)) {
        copy(table, " WHERE room = $1", room.values);
      }
    }
  };
  transaction([&] { other.transaction(copy_all); }, database_->dialect().begin_snapshot);
}

}  // namespace sandlot
