// The store as a whole: its version, its transactions, and copying it.
#include <algorithm>

#include "server/store/migrations.hpp"
#include "server/store/salvage.hpp"
#include "server/store/store.hpp"

namespace sandlot {
namespace {

int version_named(const std::string& text) {
  for (int version = 1; version <= store_version(); ++version) {
    if (text == std::to_string(version)) return version;
  }
  throw NewerFormat("it is in format " + text + ", and needs a newer Sandlot");
}

std::string creation_of(const Table& table, const Dialect& dialect) {
  std::string columns = table.columns;
  for (size_t at = 0; (at = columns.find("BLOB", at)) != std::string::npos; ++at) {
    columns.replace(at, 4, dialect.blob_type);
  }
  return "CREATE TABLE " + table.name + " (" + columns + ", PRIMARY KEY (" + table.key + "))";
}

bool is_of_rooms(const Table& table) {
  return table.owner == Table::room || table.owner == Table::checkpoint;
}

// Copies the rows of one room or work, or all if `owner` is null. Returns whether none was lost.
bool copy_rows(Store& from, Store& to, const Table& table, const std::string* owner,
               Losses& losses) {
  Selection selection{"*", table.name, table.key};
  const bool of_room = is_of_rooms(table);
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
    if (table.owner == Table::checkpoint && key.values.size() > 1)
      loss += ", checkpoint " + std::to_string(key.number(1));
    losses.push_back(std::move(loss));
  }
  return found.lost.empty();
}

// A room or a work at a time, so that no more than one is in memory.
void copy_tables(Store& from, Store& to, std::vector<Table> tables, Losses& losses) {
  std::erase_if(tables, [](const Table& table) { return table.derived; });
  for (const Table& table : tables) {
    if (table.owner != Table::server) continue;
    to.query("DELETE FROM " + table.name);
    copy_rows(from, to, table, nullptr, losses);
  }
  for (Row& row : from.query("SELECT room FROM rooms ORDER BY room")) {
    const std::string room = row.text(0);
    for (const Table& table : tables) {
      if (!is_of_rooms(table) || copy_rows(from, to, table, &room, losses)) continue;
      // Without its settings, a room's history would belong to whoever next took its name.
      if (table.name == "rooms") {
        losses.back() = "the settings of room " + room + ", and so all of that room";
        break;
      }
    }
  }
  const auto is_of_works = [](const Table& table) { return table.owner == Table::work; };
  if (std::none_of(tables.begin(), tables.end(), is_of_works)) return;
  for (Row& row : from.query("SELECT id FROM works ORDER BY id")) {
    const std::string work = row.text(0);
    for (const Table& table : tables) {
      if (is_of_works(table)) copy_rows(from, to, table, &work, losses);
    }
  }
}

}  // namespace

Store::Store(std::unique_ptr<Database> database, Access access) : database_(std::move(database)) {
  const bool will_migrate = access == Access::write && has_table("meta") &&
                            version_named(meta("version")) < store_version();
  const auto unreadable = will_migrate ? unreadable_rooms() : std::set<std::string>();
  transaction([&] {
    query(database_->dialect().lock_schema);
    if (!has_table("meta")) {
      if (access == Access::read) throw StoreError("it is not a Sandlot database");
      migrate_to(1);
      put_meta("salt", random_letters(26));
      renew_host_key();
    }
    version_ = version_named(meta("version"));
    if (access == Access::read || version_ == store_version()) return;
    require_no_leases();
    migrate_to(store_version(), unreadable);
  });
  if (access == Access::write) complete_search_tables();
}

bool Store::has_table(const std::string& name) {
  return query(database_->dialect().has_table, {name}).at(0).number(0) != 0;
}

std::set<std::string> Store::unreadable_rooms() {
  std::set<std::string> names;
  for (Row& row : query("SELECT room FROM rooms ORDER BY room")) {
    std::string name = row.text(0);
    const auto rows = query_unless_damaged("SELECT * FROM rooms WHERE room = $1", {name});
    if (!rows || rows->empty()) names.insert(std::move(name));
  }
  return names;
}

void Store::require_no_leases() {
  if (has_table("leases") &&
      !query("SELECT 1 FROM leases WHERE expires > clock_timestamp() LIMIT 1").empty()) {
    throw StoreError(
        "it must be upgraded, and a node of an older Sandlot has rooms open; stop every old node "
        "first");
  }
}

void Store::migrate_to(int version, const std::set<std::string>& unreadable) {
  while (version_ < version) {
    const Migration& step = migrations()[static_cast<size_t>(version_)];
    for (const std::string& statement : step.first_statements) query(statement);
    for (const Table& table : step.new_tables) query(creation_of(table, database_->dialect()));
    for (const std::string& statement : step.indexes) query(statement);
    if (step.convert != nullptr) step.convert(*this, unreadable);
    put_meta("version", std::to_string(++version_));
  }
}

void Store::start_again_at(int version) {
  for (const Table& table : tables_of_version(version_)) query("DROP TABLE " + table.name);
  version_ = 0;
  migrate_to(version);
}

void Store::transaction(const std::function<void()>& queries) {
  const std::lock_guard lock(mutex_);
  try {
    query("BEGIN");
    in_transaction_ = true;
    queries();
    in_transaction_ = false;
    query("COMMIT");
  } catch (...) {
    roll_back();
    throw;
  }
}

// It ends without a commit, which SQLite would refuse once a query has met damage.
void Store::snapshot(const std::function<void()>& queries) {
  const std::lock_guard lock(mutex_);
  try {
    query(database_->dialect().begin_snapshot);
    query(database_->dialect().allow_idling);
    in_transaction_ = true;
    queries();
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

Losses Store::copy_to(Store& other) {
  Losses losses;
  const auto copy_all = [&] {
    other.query(other.database_->dialect().allow_idling);
    if (!other.rooms(false, 1).empty() || !other.query("SELECT 1 FROM works LIMIT 1").empty()) {
      throw StoreError("the database to copy into has rooms already");
    }
    // Older rows go into the tables that they were written for, and are migrated there.
    if (version_ < other.version_) other.start_again_at(version_);
    copy_tables(*this, other, tables_of_version(version_), losses);
    other.put_meta("version", std::to_string(version_));
    other.migrate_to(store_version());
  };
  snapshot([&] { other.transaction(copy_all); });
  other.complete_search_tables();
  return losses;
}

}  // namespace sandlot
