#include "server/store/room_lists.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "server/store/migrations.hpp"
#include "server/store/salvage.hpp"

namespace sandlot {
namespace {

// A few ids of checkpoints are one column, with spaces between them.
std::string joined_ids(const std::vector<int64_t>& ids) {
  std::string text;
  for (const int64_t id : ids) text += (text.empty() ? "" : " ") + std::to_string(id);
  return text;
}

std::vector<int64_t> ids_in(const std::string& text) {
  std::istringstream ids(text);
  return {std::istream_iterator<int64_t>(ids), {}};
}

Profile profile_at(Row& row, size_t column) {
  return {row.text(column), static_cast<uint32_t>(row.number(column + 1))};
}

}  // namespace

ListRows people_rows(const Settings& settings) {
  ListRows rows;
  for (const Person& person : settings.people) {
    rows[{"people", person.player}] = {person.seen,
                                       person.address,
                                       person.profile.name,
                                       int64_t{person.profile.colour},
                                       static_cast<int64_t>(person.author),
                                       int64_t{person.muted},
                                       int64_t{person.banned},
                                       int64_t{person.address_banned},
                                       joined_ids(person.visits),
                                       joined_ids(person.named_checkpoints)};
  }
  if (settings.regulars) {
    for (const Fingerprint& player : *settings.regulars) rows.try_emplace({"regulars", player});
  }
  int64_t number = 0;
  for (const Removal& removal : settings.removals) {
    rows[{"removals", ++number}] = {static_cast<int64_t>(removal.author),
                                    static_cast<int64_t>(removal.method),
                                    removal.since,
                                    removal.start,
                                    removal.before,
                                    removal.after,
                                    removal.taken_back_at};
  }
  return rows;
}

ListRows chat_rows(const ChatLog& chat) {
  ListRows rows;
  for (const ChatLine& line : chat.lines) {
    rows[{"chat_lines", line.line}] = {line.id, line.speaker, line.profile.name,
                                       int64_t{line.profile.colour}, line.text};
  }
  int64_t number = 0;
  for (const ChatRemoval& removal : chat.removals)
    rows[{"chat_removals", ++number}] = {removal.speaker, removal.last_line};
  return rows;
}

void read_list(Store& store, const std::string& room, const char* table,
               const std::function<void(Row&)>& add) {
  Salvage found = salvage(store, {"*", table, table_named(table).key, "room = $1", {room}});
  bool damaged = !found.lost.empty();
  for (Row& row : found.rows) {
    try {
      add(row);
    } catch (const StoreError&) {
      damaged = true;  // a column has the wrong type
    }
  }
  if (damaged) store.damage().note(room, std::string("a row of `") + table + "`");
}

void read_lists(Store& store, const std::string& room, Settings& settings) {
  read_list(store, room, "people", [&](Row& row) {
    settings.people.push_back({.player = row.text(1),
                               .address = row.text(3),
                               .profile = profile_at(row, 4),
                               .author = static_cast<Author>(row.number(6)),
                               .muted = row.number(7) != 0,
                               .banned = row.number(8) != 0,
                               .address_banned = row.number(9) != 0,
                               .visits = ids_in(row.text(10)),
                               .named_checkpoints = ids_in(row.text(11)),
                               .seen = row.number(2)});
  });
  std::stable_sort(settings.people.begin(), settings.people.end(),
                   [](const Person& a, const Person& b) { return a.seen < b.seen; });
  if (settings.regulars) {
    std::set<Fingerprint>& regulars = *settings.regulars;
    read_list(store, room, "regulars", [&](Row& row) { regulars.insert(row.text(1)); });
  }
  read_list(store, room, "removals", [&](Row& row) {
    settings.removals.push_back({static_cast<Author>(row.number(2)),
                                 static_cast<RemovalMethod>(row.number(3)), row.number(4),
                                 row.number(5), row.number(6), row.number(7), row.number(8)});
  });
  read_list(store, room, "chat_lines", [&](Row& row) {
    settings.chat.lines.push_back(
        {row.number(1), row.number(2), row.text(3), profile_at(row, 4), row.text(6)});
  });
  read_list(store, room, "chat_removals", [&](Row& row) {
    settings.chat.removals.push_back({row.text(2), row.number(3)});
  });
}

ListChanges::ListChanges(const ListRows& before, const ListRows& after) {
  for (const auto& [key, columns] : before) {
    if (!after.contains(key)) deleted_.push_back(key);
  }
  for (const auto& [key, columns] : after) {
    const auto old = before.find(key);
    if (old == before.end() || old->second != columns) written_.emplace(key, columns);
  }
}

size_t ListChanges::bytes() const {
  size_t bytes = (deleted_.size() + written_.size()) * sizeof(ListRows::value_type);
  for (const auto& [key, columns] : written_) {
    for (const Value& value : columns) {
      const auto* text = std::get_if<std::string>(&value);
      bytes += sizeof value + (text != nullptr ? text->size() : 0);
    }
  }
  return bytes;
}

void ListChanges::write(Store& store, const std::string& room) const {
  const auto erase = [&](const ListKey& key) {
    const Table& table = table_named(key.first);
    store.query("DELETE FROM " + table.name + " WHERE (" + table.key + ") = ($1, $2)",
                {room, key.second});
  };
  for (const ListKey& key : deleted_) erase(key);
  for (const auto& [key, columns] : written_) {
    erase(key);
    std::vector<Value> row{room, key.second};
    row.insert(row.end(), columns.begin(), columns.end());
    store.query(
        "INSERT INTO " + std::string(key.first) + " VALUES (" + placeholders(row.size()) + ")",
        row);
  }
}

}  // namespace sandlot
