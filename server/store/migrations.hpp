// The store's schema, as the steps that build it. A database of version N has had the first N, and
// a new one takes them all. A step that has been released never changes.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace sandlot {

struct Table {
  // Whose its rows are, which decides how they are copied.
  enum Owner : uint8_t {
    server,
    room,    // named in the column `room`
    work,    // named in the column `id`
    nobody,  // they are worked out from other tables, and are not copied
  };

  std::string name;
  std::string columns;  // BLOB stands for the dialect's type
  std::string key;
  Owner owner;
};

struct Migration {
  std::vector<Table> new_tables;
  std::vector<std::string> statements;  // run after those are made, in SQLite and PostgreSQL alike
};

std::span<const Migration> migrations();
inline int store_version() { return static_cast<int>(migrations().size()); }
// The tables of a database of that version, in the order in which they were made.
std::vector<Table> tables_of_version(int version);

}  // namespace sandlot
