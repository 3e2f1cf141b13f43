// It goes from JSON straight to rows, so that it stays right when Settings changes.
#include "server/store/split_settings.hpp"

#include <spdlog/spdlog.h>
#include <nlohmann/json.hpp>

#include "server/steady_clock.hpp"
#include "server/store/store.hpp"

namespace sandlot {
namespace {

using OldJson = nlohmann::json;
// Each is a table's name, and a row for it without the first column, `room`.
using NewRows = std::vector<std::pair<std::string, std::vector<Value>>>;

Value old_text(const OldJson& json) {
  auto text = json.get<std::string>();
  // PostgreSQL would refuse it, and end the whole migration.
  if (text.find('\0') != std::string::npos) throw std::runtime_error("a text holds a NUL");
  return text;
}

Value old_number(const OldJson& json) { return json.get<int64_t>(); }

// False if the field is missing.
Value old_flag(const OldJson& object, const char* field) {
  return int64_t{object.value(field, false)};
}

// Empty if the field is missing.
OldJson old_list(const OldJson& object, const char* field) {
  return object.value(field, OldJson::array_t());
}

Value old_ids(const OldJson& object, const char* field) {
  std::string ids;
  for (const OldJson& id : old_list(object, field))
    ids += (ids.empty() ? "" : " ") + std::to_string(id.get<int64_t>());
  return ids;
}

void split_people(const OldJson& settings, NewRows& rows) {
  int64_t seen = 0;
  for (const OldJson& person : settings.at("people")) {
    const OldJson& profile = person.at("profile");
    rows.push_back({"people",
                    {old_text(person.at("player")), ++seen, old_text(person.at("address")),
                     old_text(profile.at("name")), old_number(profile.at("colour")),
                     old_number(person.at("author")), old_flag(person, "muted"),
                     old_flag(person, "banned"), old_flag(person, "address_banned"),
                     old_ids(person, "visits"), old_ids(person, "named_checkpoints")}});
  }
  for (const OldJson& player : old_list(settings, "regulars"))
    rows.push_back({"regulars", {old_text(player)}});
}

void split_removals(const OldJson& settings, NewRows& rows) {
  int64_t number = 0;
  for (const OldJson& removal : old_list(settings, "removals")) {
    std::vector<Value> row{++number};
    for (const char* field :
         {"author", "method", "since", "start", "before", "after", "taken_back_at"})
      row.push_back(old_number(removal.at(field)));
    rows.emplace_back("removals", std::move(row));
  }
}

void split_chat(const OldJson& chat, NewRows& rows) {
  for (const OldJson& line : old_list(chat, "lines")) {
    const OldJson& profile = line.at("profile");
    rows.push_back({"chat_lines",
                    {old_number(line.at("line")), old_number(line.at("id")),
                     old_text(line.at("speaker")), old_text(profile.at("name")),
                     old_number(profile.at("colour")), old_text(line.at("text"))}});
  }
  int64_t number = 0;
  for (const OldJson& removal : old_list(chat, "removals")) {
    rows.push_back(
        {"chat_removals",
         {++number, old_text(removal.at("speaker")), old_number(removal.at("last_line"))}});
  }
}

// A class's pause was stored as a lock on each copy, and its end set every copy running.
void part_pause_from_lock(OldJson& settings, const std::set<std::string>& paused_classes) {
  if (!settings.contains("class_copy") || !settings.value("locked", false)) return;
  OldJson& copy = settings["class_copy"];
  if (!paused_classes.contains(copy.value("of_class", ""))) return;
  settings["locked"] = false;
  copy["held"] = copy["was_running"] = true;
}

// Throws if the row makes no sense.
NewRows split_row(Row old, const std::set<std::string>& paused_classes) {
  OldJson settings = OldJson::parse(old.text(6));
  const OldJson chat = settings.value("chat", OldJson::object());
  NewRows rows;
  split_people(settings, rows);
  split_removals(settings, rows);
  split_chat(chat, rows);
  part_pause_from_lock(settings, paused_classes);

  std::vector<Value> room{old.text(0),   old.number(1), old.number(2),
                          old.number(3), old.number(4), old.number(5)};
  for (const char* field : {"maker", "owner_key", "draw_key", "watch_key"})
    room.push_back(old_text(settings.at(field)));
  room.push_back(old_number(settings.at("last_author")));
  room.emplace_back(chat.value("last_line", int64_t{0}));
  settings["only_regulars"] = settings.contains("regulars");
  for (const char* field : {"title", "closed", "maker", "owner_key", "draw_key", "watch_key",
                            "last_author", "people", "regulars", "removals", "chat"})
    settings.erase(field);
  room.emplace_back(settings.dump());
  rows.emplace_back("rooms", std::move(room));
  return rows;
}

// It has no keys. What can be read of the old row is kept, its JSON too, for the host to look at.
NewRows rows_of_damaged_room(const Row& old) {
  const Value no_text = std::string();
  const Value zero = int64_t{0};
  const auto kept = [&](size_t column, const Value& otherwise) {
    const bool is_sound = !old.values.empty() && old.values[column].index() == otherwise.index();
    return is_sound ? old.values[column] : otherwise;
  };
  return {{"rooms",
           {kept(0, no_text), kept(1, zero), kept(2, zero), kept(3, unix_now()), kept(4, zero),
            kept(5, zero), no_text, no_text, no_text, no_text, zero, zero, kept(6, no_text)}}};
}

}  // namespace

void split_settings(Store& store, const std::set<std::string>& unreadable) {
  const std::string select =
      "SELECT title, listed, closed, visited_at, width, height, settings FROM old_rooms "
      "WHERE room = $1";
  std::set<std::string> paused_classes;
  for (Row& row : store.query("SELECT id FROM classes WHERE paused = 1"))
    paused_classes.insert(row.text(0));
  for (Row& key : store.query("SELECT room FROM old_rooms ORDER BY room")) {
    const std::string room = key.text(0);
    const Row old = unreadable.contains(room) ? Row{} : store.query(select, {room}).at(0);
    NewRows rows;
    try {
      rows = split_row(old, paused_classes);
    } catch (const std::exception&) {
      store.damage().note(room, "the row of its settings");
      rows = rows_of_damaged_room(old);
    }
    for (auto& [table, values] : rows) {
      values.insert(values.begin(), room);
      store.query("INSERT INTO " + table + " VALUES (" + placeholders(values.size()) +
                      ") ON CONFLICT DO NOTHING",
                  values);
    }
  }
  if (unreadable.empty()) {
    store.query("DROP TABLE old_rooms");
  } else {
    spdlog::warn("the damaged table old_rooms stays in the database until a backup is restored");
  }
}

}  // namespace sandlot
