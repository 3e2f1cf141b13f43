// The store's schema, as the steps that build it. A database of version N has had the first N, and
// a new one takes them all. A step that has been released never changes.
//
// Copying and deleting go by these lists, so they cover a table as soon as it is declared here.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

namespace sandlot {

class Store;

struct Table {
  // What a row belongs to, and so is copied and deleted with.
  enum Owner : uint8_t {
    server,
    room,        // named in the column `room`
    checkpoint,  // named in the columns `room` and `id`
    work,        // named in the column `id`
  };

  std::string name;
  std::string columns;  // BLOB stands for the dialect's type
  std::string key;
  Owner owner;
  bool derived = false;  // its rows are computed from other tables, and are not copied
};

// Its members are run in this order. Its SQL must suit SQLite and PostgreSQL alike.
struct Migration {
  std::vector<std::string> first_statements{};
  // One may take the name of an earlier table, which `first_statements` must have renamed.
  std::vector<Table> new_tables{};
  std::vector<std::string> indexes{};
  // Fills the new tables. It must not read the row in `rooms` of an `unreadable` room, since SQLite
  // commits no transaction that has met damage.
  void (*convert)(Store& store, const std::set<std::string>& unreadable) = nullptr;
};

std::span<const Migration> migrations();
inline int store_version() { return static_cast<int>(migrations().size()); }
// The tables of a database of that version, in the order in which they were first made.
std::vector<Table> tables_of_version(int version);
// Today's tables of one owner, in the order to delete from them: the one made first comes last.
std::vector<Table> tables_of(Table::Owner owner);
// One of today's tables. Throws std::logic_error if there is none of that name.
const Table& table_named(std::string_view name);

}  // namespace sandlot
