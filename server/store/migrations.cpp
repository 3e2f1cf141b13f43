#include "server/store/migrations.hpp"

namespace sandlot {
namespace {

// What is large lies apart from what is often updated, since an update writes a whole row again.
Migration add_rooms() {
  return {
      {{"meta", "name TEXT, value TEXT", "name", Table::server},
       {"rooms",
        "room TEXT, title TEXT, listed BIGINT, closed BIGINT, visited_at BIGINT, width BIGINT, "
        "height BIGINT, settings TEXT",
        "room", Table::room},
       {"thumbnails", "room TEXT, png BLOB", "room", Table::room},
       {"checkpoints",
        "room TEXT, id BIGINT, occasion TEXT, label TEXT, kept BIGINT, at BIGINT, ticks BIGINT, "
        "keyframe_bytes BIGINT, journal_bytes BIGINT, heading BLOB",
        "room, id", Table::room},
       {"keyframes", "room TEXT, id BIGINT, keyframe BLOB, ledger BLOB", "room, id", Table::room},
       {"damaged", "room TEXT, id BIGINT, keyframe BLOB, ledger BLOB", "room, id", Table::room},
       {"pages", "room TEXT, id BIGINT, number BIGINT, page BLOB", "room, id, number",
        Table::room}},
      {"CREATE INDEX rooms_by_visit ON rooms (listed, visited_at)"}};
}

Migration add_works_and_classes() {
  return {{{"works",
            "id TEXT, title TEXT, description TEXT, author TEXT, maker TEXT, owner_key TEXT, "
            "listed BIGINT, at BIGINT, remix_of TEXT, ticks BIGINT",
            "id", Table::work},
           {"work_files", "id TEXT, replay BLOB, thumbnail BLOB, picture BLOB", "id", Table::work},
           {"classes", "id TEXT, settings TEXT, paused BIGINT, pauses BIGINT, resets BIGINT", "id",
            Table::work},
           {"pupils", "id TEXT, player TEXT, name TEXT, room TEXT", "id, player", Table::work}},
          {"CREATE INDEX works_by_age ON works (listed, at)"}};
}

Migration add_sources_and_search() {
  return {{{"work_sources", "id TEXT, source TEXT, inherited BIGINT", "id, source", Table::work},
           {"room_search", "room TEXT, folded TEXT", "room", Table::nobody},
           {"work_search", "id TEXT, folded TEXT", "id", Table::nobody}},
          {"CREATE INDEX works_by_source ON work_sources (source)"}};
}

}  // namespace

std::span<const Migration> migrations() {
  static const std::vector<Migration> all{add_rooms(), add_works_and_classes(),
                                          add_sources_and_search()};
  return all;
}

std::vector<Table> tables_of_version(int version) {
  std::vector<Table> tables;
  for (const Migration& step : migrations().first(static_cast<size_t>(version)))
    tables.insert(tables.end(), step.new_tables.begin(), step.new_tables.end());
  return tables;
}

}  // namespace sandlot
