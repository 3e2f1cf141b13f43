// The lists in a room's Settings, as rows of their tables: its people, regulars, removals and chat.
// A save compares the rows with those of the last save, and writes only the difference.
#pragma once

#include <map>

#include "server/store/store.hpp"

namespace sandlot {

// A row's table, and the column that follows `room` in that table's primary key.
using ListKey = std::pair<std::string_view, Value>;
// The value is the rest of the row's columns.
using ListRows = std::map<ListKey, std::vector<Value>>;

// Its people, regulars and removals of work.
ListRows people_rows(const Settings& settings);
// Its lines, and the removals of someone's lines.
ListRows chat_rows(const ChatLog& chat);

// What turns one set of rows into another. Writing it twice does no harm.
class ListChanges {
 public:
  ListChanges(const ListRows& before, const ListRows& after);

  bool empty() const { return deleted_.empty() && written_.empty(); }
  // About how much memory it holds.
  size_t bytes() const;
  // Throws a StoreError if the database fails.
  void write(Store& store, const std::string& room) const;

 private:
  std::vector<ListKey> deleted_;
  ListRows written_;
};

// Calls `add` with each readable row that a room has in a table, in the order of their keys. The
// others are noted in the store's damage().
void read_list(Store& store, const std::string& room, const char* table,
               const std::function<void(Row&)>& add);

// Adds the room's stored lists to `settings`. Rows that are damaged are left out, and noted in the
// store's damage(). Throws a StoreError if the database fails.
void read_lists(Store& store, const std::string& room, Settings& settings);

}  // namespace sandlot
