#include "server/store/classes.hpp"

#include <algorithm>

#include "server/store/search.hpp"
#include "server/store/settings_json.hpp"

namespace sandlot {

std::optional<ClassState> find_class(Store& store, const std::string& id) {
  std::vector<Row> rows =
      store.query("SELECT settings, paused, pauses, resets FROM classes WHERE id = $1", {id});
  if (rows.empty()) return std::nullopt;
  Row& row = rows.front();
  return ClassState{settings_from_json(row.text(0)), static_cast<PaceOrder>(row.number(1)),
                    row.number(2), row.number(3)};
}

void order_class_pace(Store& store, const std::string& id, PaceOrder order) {
  store.query("UPDATE classes SET paused = $2, pauses = pauses + 1 WHERE id = $1",
              {id, static_cast<int64_t>(order)});
}

void order_class_reset(Store& store, const std::string& id) {
  store.query("UPDATE classes SET resets = resets + 1 WHERE id = $1", {id});
}

std::vector<Pupil> pupils_of(Store& store, const std::string& id) {
  std::vector<Pupil> pupils;
  for (Row& row : store.query(
           "SELECT player, name, pupils.room FROM pupils JOIN rooms ON rooms.room = pupils.room "
           "WHERE id = $1",
           {id})) {
    pupils.push_back({row.text(0), row.text(1), row.text(2)});
  }
  std::sort(pupils.begin(), pupils.end(), [](const Pupil& a, const Pupil& b) {
    return std::pair(folded(a.name), a.room) < std::pair(folded(b.name), b.room);
  });
  return pupils;
}

void put_pupil(Store& store, const std::string& id, const Pupil& pupil) {
  store.transaction([&] {
    store.query("DELETE FROM pupils WHERE id = $1 AND room = $2", {id, pupil.room});
    store.query("UPDATE pupils SET player = room WHERE id = $1 AND player = $2",
                {id, pupil.player});
    store.query(
        "INSERT INTO pupils VALUES ($1, $2, $3, $4) ON CONFLICT (id, player) DO UPDATE SET name = "
        "$3, room = $4",
        {id, pupil.player, pupil.name, pupil.room});
  });
}

void rename_pupil(Store& store, const std::string& id, const std::string& room,
                  const std::string& name) {
  store.query("UPDATE pupils SET name = $3 WHERE id = $1 AND room = $2", {id, room, name});
}

}  // namespace sandlot
