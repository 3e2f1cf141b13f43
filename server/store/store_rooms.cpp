// The store's rooms and their history.
#include <algorithm>

#include "server/store/migrations.hpp"
#include "server/store/room_lists.hpp"
#include "server/store/salvage.hpp"
#include "server/store/search.hpp"
#include "server/store/settings_json.hpp"

namespace sandlot {
namespace {

// Nothing if the row makes no sense. A migration marks a damaged room by giving it no keys.
std::optional<StoredRoom> room_in_row(Row& row) {
  const auto side = [&](size_t column) {
    return static_cast<int>(std::clamp<int64_t>(row.number(column), 1, max_world_side));
  };
  try {
    Settings settings = settings_from_json(row.text(0));
    settings.title = row.text(1);
    settings.closed = row.number(2) != 0;
    settings.maker = row.text(3);
    settings.owner_key = row.text(4);
    settings.draw_key = row.text(5);
    settings.watch_key = row.text(6);
    settings.last_author = static_cast<uint32_t>(row.number(7));
    settings.chat.last_line = row.number(8);
    if (settings.owner_key.empty()) return std::nullopt;
    return StoredRoom{std::move(settings), {side(9), side(10)}};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace

bool Store::has_room(const std::string& name) {
  return !query("SELECT 1 FROM rooms WHERE room = $1", {name}).empty();
}

std::optional<StoredRoom> Store::room(const std::string& name) {
  const std::lock_guard lock(mutex_);  // so that no save comes between the queries
  std::optional<StoredRoom> room = room_without_lists(name);
  if (room) read_lists(*this, name, room->settings);
  return room;
}

std::optional<StoredRoom> Store::room_without_lists(const std::string& name) {
  auto found = query_unless_damaged(
      "SELECT settings, title, closed, maker, owner_key, draw_key, watch_key, last_author, "
      "last_line, width, height FROM rooms WHERE room = $1",
      {name});
  if (found && found->empty()) return std::nullopt;
  if (std::optional<StoredRoom> room = found ? room_in_row(found->front()) : std::nullopt)
    return room;
  damage_.note(name, "the row of its settings");
  throw StoreError("the settings of room " + name + " are damaged", StoreError::damage);
}

std::vector<RoomSummary> Store::rooms(bool only_listed, int64_t most) {
  const std::string which = only_listed ? "WHERE listed = 1 " : "";
  const std::string columns = "room, title, listed, visited_at";
  auto rows = query_unless_damaged(
      "SELECT " + columns + " FROM rooms " + which + "ORDER BY visited_at DESC LIMIT $1", {most});
  if (!rows) rows = salvage(*this, {columns, "rooms", "room"}).rows;
  std::vector<RoomSummary> rooms;
  for (Row& row : *rows) {
    RoomSummary room{row.text(0), row.text(1), row.number(2) != 0, row.number(3)};
    if ((room.listed || !only_listed) && std::ssize(rooms) < most) rooms.push_back(std::move(room));
  }
  return rooms;
}

std::vector<std::string> Store::rooms_unvisited_since(int64_t time, int64_t most) {
  std::vector<std::string> names;
  for (Row& row : query("SELECT room FROM rooms WHERE visited_at < $1 LIMIT $2", {time, most})) {
    names.push_back(row.text(0));
  }
  return names;
}

std::set<std::string> Store::closed_rooms() {
  std::set<std::string> names;
  for (Row& row : query("SELECT room FROM rooms WHERE listed = 0 AND closed = 1")) {
    names.insert(row.text(0));
  }
  return names;
}

std::optional<Bytes> Store::thumbnail(const std::string& room) {
  auto rows = query_unless_damaged("SELECT png FROM thumbnails WHERE room = $1", {room});
  if (!rows) damage_.note(room, "its thumbnail");
  return !rows || rows->empty() ? std::nullopt : std::optional(rows->front().bytes(0));
}

void Store::put_room(const std::string& name, const Settings& settings, Size size, int64_t now) {
  query("INSERT INTO rooms VALUES (" + placeholders(14) +
            ") ON CONFLICT (room) DO UPDATE SET "
            "title = $2, listed = $3, closed = $4, visited_at = $5, maker = $8, owner_key = $9, "
            "draw_key = $10, watch_key = $11, last_author = $12, last_line = $13, settings = $14",
        {name, settings.title, int64_t{settings.is_listed() && !settings.is_unused()},
         int64_t{settings.closed}, now, size.width, size.height, settings.maker, settings.owner_key,
         settings.draw_key, settings.watch_key, int64_t{settings.last_author},
         settings.chat.last_line, settings_to_json(settings)});
  index_room(*this, name, settings.title);
}

void Store::put_visit(const std::string& room, int64_t now) {
  query("UPDATE rooms SET visited_at = $2 WHERE room = $1", {room, now});
}

void Store::put_thumbnail(const std::string& room, const Bytes& png) {
  query("INSERT INTO thumbnails VALUES ($1, $2) ON CONFLICT (room) DO UPDATE SET png = $2",
        {room, png});
}

std::vector<Checkpoint> Store::checkpoints(const std::string& room) {
  Salvage found =
      salvage(*this, {"id, occasion, label, kept, at, ticks, keyframe_bytes, journal_bytes",
                      "checkpoints",
                      "room, id",
                      "room = $1",
                      {room}});
  if (!found.lost.empty()) damage_.note(room, "the list of its checkpoints");
  std::vector<Checkpoint> list;
  for (Row& row : found.rows) {
    const auto* named = std::find(occasion_names.begin(), occasion_names.end(), row.text(1));
    const auto occasion =
        static_cast<Occasion>((named - occasion_names.begin()) % occasion_names.size());
    list.push_back({row.number(0), occasion, row.text(2), row.number(3) != 0, row.number(4),
                    row.number(5), row.number(6), row.number(7)});
  }
  return list;
}

std::set<int64_t> Store::checkpoint_ids(const std::string& room) {
  std::set<int64_t> ids;
  for (const Table& table : tables_of(Table::checkpoint)) {
    const std::string sql = "SELECT DISTINCT id FROM " + table.name + " WHERE room = $1";
    std::vector<Row> rows = query_unless_damaged(sql, {room}).value_or(std::vector<Row>());
    for (Row& row : rows) ids.insert(row.number(0));
  }
  return ids;
}

int64_t Store::last_checkpoint_id(const std::string& room) {
  const std::set<int64_t> ids = checkpoint_ids(room);
  return ids.empty() ? 0 : *ids.rbegin();
}

std::optional<PackedCheckpoint> Store::read(const std::string& room, int64_t id) {
  const std::lock_guard lock(mutex_);
  const auto rows_of = [&](const char* columns, const char* table, const char* key) {
    Salvage found = salvage(*this, {columns, table, key, "room = $1 AND id = $2", {room, id}});
    if (!found.lost.empty()) damage_.note(room, "checkpoint " + std::to_string(id));
    return found;
  };
  Salvage header = rows_of("heading", "checkpoints", "room, id");
  if (header.rows.empty()) return std::nullopt;
  PackedCheckpoint packed{header.rows[0].bytes(0), {}, {}, {}};
  Salvage keyframe = rows_of("keyframe, ledger", "keyframes", "room, id");
  for (Row& row : keyframe.rows) {
    packed.keyframe = row.bytes(0);
    packed.ledger = row.bytes(1);
  }
  Salvage journal = rows_of("number, page", "pages", "room, id, number");
  for (Row& row : journal.rows) {
    if (row.number(0) != std::ssize(packed.pages) + 1) break;
    packed.pages.push_back(row.bytes(1));
  }
  packed.pages_lost = !journal.lost.empty() || packed.pages.size() < journal.rows.size();
  return packed;
}

void Store::put_header(const std::string& room, const Checkpoint& checkpoint, const Bytes& header) {
  query(
      "INSERT INTO checkpoints VALUES ($1, $2, $3, $4, 0, $5, 0, 0, 0, $6) ON CONFLICT DO NOTHING",
      {room, checkpoint.id, std::string(occasion_names[static_cast<size_t>(checkpoint.occasion)]),
       checkpoint.label, checkpoint.at, header});
}

void Store::put_checkpoint(const std::string& room, const Checkpoint& checkpoint,
                           const PackedCheckpoint& packed) {
  const int64_t bytes =
      std::ssize(packed.header) + std::ssize(packed.keyframe) + std::ssize(packed.ledger);
  put_header(room, checkpoint, packed.header);
  query("UPDATE checkpoints SET kept = $3, keyframe_bytes = $4 WHERE room = $1 AND id = $2",
        {room, checkpoint.id, int64_t{checkpoint.kept}, bytes});
  query("INSERT INTO keyframes VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        {room, checkpoint.id, packed.keyframe, packed.ledger});
}

void Store::put_page(const std::string& room, JournalEnd end, const Bytes& page) {
  // A row and its entry in the index take about this much besides the page.
  const int64_t bytes = std::ssize(page) + 2 * std::ssize(room) + 32;
  if (query("INSERT INTO pages VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING number",
            {room, end.checkpoint, end.pages, page})
          .empty()) {
    return;
  }
  query(
      "UPDATE checkpoints SET ticks = $3, journal_bytes = journal_bytes + $4 WHERE room = $1 AND "
      "id = $2",
      {room, end.checkpoint, end.ticks, bytes});
}

void Store::unname(const std::string& room, int64_t id) {
  query(
      "UPDATE checkpoints SET occasion = 'automatic', label = '', kept = 0 WHERE room = $1 AND id "
      "= $2",
      {room, id});
}

void Store::drop_keyframe(const std::string& room, int64_t id, Rows rows) {
  if (rows == Rows::remove) query("DELETE FROM keyframes WHERE room = $1 AND id = $2", {room, id});
  query("UPDATE checkpoints SET keyframe_bytes = 0, kept = 0 WHERE room = $1 AND id = $2",
        {room, id});
  drop_if_bare(room, id);
}

void Store::drop_journal(const std::string& room, int64_t id, Rows rows) {
  if (rows == Rows::remove) query("DELETE FROM pages WHERE room = $1 AND id = $2", {room, id});
  query("UPDATE checkpoints SET ticks = 0, journal_bytes = 0 WHERE room = $1 AND id = $2",
        {room, id});
  drop_if_bare(room, id);
}

// Deletes a checkpoint with no keyframe and no journal. The newest stays, so that its id is not
// given out again.
void Store::drop_if_bare(const std::string& room, int64_t id) {
  query(
      "DELETE FROM checkpoints WHERE room = $1 AND id = $2 AND keyframe_bytes = 0 AND "
      "journal_bytes = 0 "
      "AND id < (SELECT max(id) FROM checkpoints WHERE room = $1)",
      {room, id});
}

void Store::set_aside(const std::string& room, int64_t id) {
  query(
      "INSERT INTO damaged SELECT * FROM keyframes WHERE room = $1 AND id = $2 ON CONFLICT DO "
      "NOTHING",
      {room, id});
  drop_keyframe(room, id, Rows::remove);
}

}  // namespace sandlot
