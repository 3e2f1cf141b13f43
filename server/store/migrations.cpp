#include "server/store/migrations.hpp"

#include <algorithm>
#include <stdexcept>

#include "server/store/split_settings.hpp"

namespace sandlot {
namespace {

// Large values have tables of their own, since an update writes a whole row again.
Migration add_rooms() {
  return {
      .new_tables =
          {{"meta", "name TEXT, value TEXT", "name", Table::server},
           {"rooms",
            "room TEXT, title TEXT, listed BIGINT, closed BIGINT, visited_at BIGINT, width BIGINT, "
            "height BIGINT, settings TEXT",
            "room", Table::room},
           {"thumbnails", "room TEXT, png BLOB", "room", Table::room},
           {"checkpoints",
            "room TEXT, id BIGINT, occasion TEXT, label TEXT, kept BIGINT, at BIGINT, "
            "ticks BIGINT, keyframe_bytes BIGINT, journal_bytes BIGINT, heading BLOB",
            "room, id", Table::checkpoint},
           {"keyframes", "room TEXT, id BIGINT, keyframe BLOB, ledger BLOB", "room, id",
            Table::checkpoint},
           {"damaged", "room TEXT, id BIGINT, keyframe BLOB, ledger BLOB", "room, id",
            Table::checkpoint},
           {"pages", "room TEXT, id BIGINT, number BIGINT, page BLOB", "room, id, number",
            Table::checkpoint}},
      .indexes = {"CREATE INDEX rooms_by_visit ON rooms (listed, visited_at)"}};
}

Migration add_works_and_classes() {
  return {
      .new_tables =
          {{"works",
            "id TEXT, title TEXT, description TEXT, author TEXT, maker TEXT, owner_key TEXT, "
            "listed BIGINT, at BIGINT, remix_of TEXT, ticks BIGINT",
            "id", Table::work},
           {"work_files", "id TEXT, replay BLOB, thumbnail BLOB, picture BLOB", "id", Table::work},
           {"classes", "id TEXT, settings TEXT, paused BIGINT, pauses BIGINT, resets BIGINT", "id",
            Table::work},
           {"pupils", "id TEXT, player TEXT, name TEXT, room TEXT", "id, player", Table::work}},
      .indexes = {"CREATE INDEX works_by_age ON works (listed, at)"}};
}

Migration add_sources_and_search() {
  return {.new_tables = {{"work_sources", "id TEXT, source TEXT, inherited BIGINT", "id, source",
                          Table::work},
                         {"room_search", "room TEXT, folded TEXT", "room", Table::room, true},
                         {"work_search", "id TEXT, folded TEXT", "id", Table::work, true}},
          .indexes = {"CREATE INDEX works_by_source ON work_sources (source)"}};
}

// `rooms` is made anew, since a table with a damaged page cannot be rewritten in place. An old
// node that was idle meanwhile still writes eight columns, which NOT NULL makes PostgreSQL refuse.
Migration add_people_and_chat() {
  return {
      .first_statements = {"DROP INDEX rooms_by_visit", "ALTER TABLE rooms RENAME TO old_rooms"},
      .new_tables =
          {{"rooms",
            "room TEXT, title TEXT, listed BIGINT, closed BIGINT, visited_at BIGINT, width BIGINT, "
            "height BIGINT, maker TEXT, owner_key TEXT, draw_key TEXT, watch_key TEXT, "
            "last_author BIGINT, last_line BIGINT, settings TEXT NOT NULL",
            "room", Table::room},
           {"people",
            "room TEXT, player TEXT, seen BIGINT, address TEXT, name TEXT, colour BIGINT, "
            "author BIGINT, muted BIGINT, banned BIGINT, address_banned BIGINT, visits TEXT, "
            "named_checkpoints TEXT",
            "room, player", Table::room},
           {"regulars", "room TEXT, player TEXT", "room, player", Table::room},
           {"removals",
            "room TEXT, number BIGINT, author BIGINT, method BIGINT, since_id BIGINT, "
            "start_id BIGINT, before_id BIGINT, after_id BIGINT, taken_back_id BIGINT",
            "room, number", Table::room},
           {"chat_lines",
            "room TEXT, line BIGINT, id BIGINT, speaker TEXT, name TEXT, colour BIGINT, "
            "message TEXT",
            "room, line", Table::room},
           {"chat_removals", "room TEXT, number BIGINT, speaker TEXT, last_line BIGINT",
            "room, number", Table::room},
           {"receipts", "room TEXT, seat TEXT, inputs BIGINT, last_post BIGINT, seen BIGINT",
            "room, seat", Table::room},
           {"work_packs", "id TEXT, pack TEXT", "id", Table::work, true},
           {"withdrawn_works", "id TEXT, title TEXT, author TEXT", "id", Table::server}},
      .indexes = {"CREATE INDEX rooms_by_visit ON rooms (listed, visited_at)",
                  "CREATE INDEX rooms_by_maker ON rooms (maker)"},
      .convert = split_settings};
}

// Times, likes and reports belong to the server, since a built-in work has them and has no row in
// `works`.
Migration add_courses_and_opinions() {
  return {.new_tables = {
              {"courses", "id TEXT, course TEXT", "id", Table::work},
              {"course_times",
               "id TEXT, player TEXT, course TEXT, run TEXT, name TEXT, colour BIGINT, "
               "ticks BIGINT, ink BIGINT, at BIGINT, heading BLOB, page BLOB, ghost BLOB, "
               "nameless BIGINT",
               "id, player", Table::server},
              {"work_likes", "id TEXT, player TEXT, address TEXT", "id, player", Table::server},
              {"work_reports", "id TEXT, address TEXT, reason TEXT, at BIGINT", "id, address",
               Table::server}}};
}

const std::vector<Table>& latest_tables() {
  static const std::vector<Table> tables = tables_of_version(store_version());
  return tables;
}

}  // namespace

std::span<const Migration> migrations() {
  static const std::vector<Migration> all{add_rooms(), add_works_and_classes(),
                                          add_sources_and_search(), add_people_and_chat(),
                                          add_courses_and_opinions()};
  return all;
}

std::vector<Table> tables_of_version(int version) {
  std::vector<Table> tables;
  for (const Migration& step : migrations().first(static_cast<size_t>(version))) {
    for (const Table& table : step.new_tables) {
      const auto earlier = std::find_if(tables.begin(), tables.end(),
                                        [&](const Table& old) { return old.name == table.name; });
      if (earlier == tables.end()) {
        tables.push_back(table);
      } else {
        *earlier = table;
      }
    }
  }
  return tables;
}

std::vector<Table> tables_of(Table::Owner owner) {
  std::vector<Table> tables(latest_tables().rbegin(), latest_tables().rend());
  std::erase_if(tables, [&](const Table& table) { return table.owner != owner; });
  return tables;
}

const Table& table_named(std::string_view name) {
  for (const Table& table : latest_tables()) {
    if (table.name == name) return table;
  }
  throw std::logic_error("the store has no table " + std::string(name));
}

}  // namespace sandlot
