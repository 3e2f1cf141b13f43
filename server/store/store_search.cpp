// Finding rooms in the store by what they are called, or who made them.
#include "server/store/store.hpp"

namespace sandlot {

std::string like_pattern_around(std::string_view text) {
  std::string pattern = "%";
  for (const char c : text) {
    if (c == '%' || c == '_' || c == '!') pattern += '!';
    pattern += c;
  }
  return pattern + "%";
}

std::vector<RoomSummary> Store::listed_rooms_with(const std::string& text, int64_t most) {
  std::vector<RoomSummary> rooms;
  for (Row& row : query("SELECT room, title, visited_at FROM rooms WHERE listed = 1 AND "
                        "lower(room || ' ' || title) LIKE lower($1) ESCAPE '!' "
                        "ORDER BY visited_at DESC LIMIT $2",
                        {like_pattern_around(text), most})) {
    rooms.push_back({row.text(0), row.text(1), true, row.number(2)});
  }
  return rooms;
}

// JSON escapes the quotes in people's own text, so only the field itself can match. The copies of a
// class are left out, since its teacher finds them on its wall.
std::vector<std::string> Store::rooms_made_by(const Fingerprint& player, int64_t most) {
  std::vector<std::string> names;
  if (player.empty()) return names;
  for (Row& row : query("SELECT room FROM rooms WHERE settings LIKE $1 ESCAPE '!' "
                        "AND settings NOT LIKE $3 ESCAPE '!' ORDER BY visited_at DESC LIMIT $2",
                        {like_pattern_around(R"("maker":")" + player + '"'), most,
                         like_pattern_around(R"("class_copy":{)")})) {
    names.push_back(row.text(0));
  }
  return names;
}

}  // namespace sandlot
