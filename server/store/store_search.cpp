// Finding rooms in the store by what they are called, or who made them.
#include <spdlog/spdlog.h>

#include "server/store/salvage.hpp"
#include "server/store/search.hpp"

namespace sandlot {

// It is no part of a migration's transaction, which SQLite would not commit once a query has met a
// damaged row. Rooms can be played without it, so a failure waits for the next start.
void Store::complete_search_tables() {
  try {
    Salvage rooms = salvage(
        *this, {"room, title", "rooms", "room",
                "NOT EXISTS (SELECT 1 FROM room_search WHERE room_search.room = rooms.room)"});
    Salvage works =
        salvage(*this, {"id, title, description, author", "works", "id",
                        "NOT EXISTS (SELECT 1 FROM work_search WHERE work_search.id = works.id)"});
    if (rooms.rows.empty() && works.rows.empty()) return;
    transaction([&] {
      for (Row& row : rooms.rows) index_room(*this, row.text(0), row.text(1));
      for (Row& row : works.rows)
        index_work(*this, row.text(0), row.text(1), row.text(2), row.text(3));
    });
  } catch (const StoreError& error) {
    spdlog::warn("search will miss some rooms and works until the next start: {}", error.what());
  }
}

std::vector<RoomSummary> Store::listed_rooms_with(const std::string& text, int64_t most) {
  std::vector<RoomSummary> rooms;
  for (Row& row : query("SELECT room, title, visited_at FROM rooms JOIN room_search USING (room) "
                        "WHERE listed = 1 AND folded LIKE $1 ESCAPE '!' "
                        "ORDER BY visited_at DESC LIMIT $2",
                        {like_pattern_around(folded(text)), most})) {
    rooms.push_back({row.text(0), row.text(1), true, row.number(2)});
  }
  return rooms;
}

// The copies of a class are left out until it ends, since its teacher finds them on its wall.
std::vector<std::string> Store::rooms_made_by(const Fingerprint& player, int64_t most) {
  std::vector<std::string> names;
  if (player.empty()) return names;
  for (Row& row :
       query("SELECT room FROM rooms WHERE maker = $1 "
             "AND room NOT IN (SELECT room FROM pupils) ORDER BY visited_at DESC LIMIT $2",
             {player, most})) {
    names.push_back(row.text(0));
  }
  return names;
}

}  // namespace sandlot
