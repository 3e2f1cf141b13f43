#include "server/host/works.hpp"

#include <algorithm>

#include "common/rules/versions.hpp"
#include "common/scene/courses.hpp"
#include "server/access/lineage.hpp"
#include "server/access/rights.hpp"
#include "server/pictures/png.hpp"
#include "server/priority.hpp"
#include "server/store/search.hpp"

namespace sandlot {
namespace {

constexpr size_t id_letters = 14;  // 70 bits, since an unlisted work has no other guard
constexpr int picture_pixels = 1200;
// A starter's replay has no limit on processor time, so that every node records the same one.
// A lesson is a still, like a class, so that it gives nothing away and a copy has its very start.
int ticks_shown_of(const Starter& starter) {
  return starter.is_lesson || find_course(starter.name) != nullptr ? 0 : 10 * ticks_per_second;
}

const Starter* find_built_in(std::string_view id) {
  const Starter* starter = find_starter(id);
  return starter != nullptr ? starter : find_course(id);
}

// With no replay yet.
WorkFiles pictures_of(const Snapshot& world) {
  const Rendering still = still_of(world.world, world.parts);
  return {"", to_thumbnail(still), to_thumbnail(still, picture_pixels)};
}

[[noreturn]] void no_such_work() {
  throw Refusal{Refusal::not_found, "there is no such work, or it has been withdrawn"};
}

PublishedWork work_of_starter(const Starter& starter) {
  std::string title(starter.name);
  std::replace(title.begin(), title.end(), '-', ' ');
  title.front() = static_cast<char>(std::toupper(title.front()));
  return {.id = std::string(starter.name),
          .title = title,
          .description = std::string(starter.description),
          .author = "",
          .listed = true,
          .ticks = ticks_shown_of(starter),
          .has_pack = false,
          .is_course = find_course(starter.name) != nullptr};
}

}  // namespace

PublishedWork Works::publish(PublishedWork work, Snapshot world, const WorkOrigin& origin,
                             const std::string& address) {
  rooms_.require_disk_for("another work");
  if (!new_works_.take(address))
    throw Refusal{Refusal::too_fast,
                  "too much has been published from your address; try again later"};
  work.id = random_letters(id_letters);
  work.owner_key = new_key(KeyKind::owner);
  work.at = unix_now();
  work.remix_of = origin.lineage.remix_of;
  const std::optional<Settings>& limits = origin.class_limits;
  work.is_class = limits.has_value();
  work.is_course = origin.first_run.has_value();
  const WorkFiles files = in_background([&] {
    WorkFiles made = pictures_of(world);
    ShortReplay replay =
        record_short_replay(world, work.is_class ? 0 : max_work_ticks, max_work_cost_us);
    work.ticks = replay.ticks;
    made.front() = std::move(replay.file);
    return made;
  });
  std::vector<WorkSource> sources;
  sources.reserve(origin.lineage.sources.size() + 1);
  for (const RoomId& room : origin.lineage.sources) sources.push_back({room, true});
  sources.push_back({origin.room, false});  // it is left out if it is there already
  put_work(rooms_.store(), work, files, sources, limits ? &*limits : nullptr,
           origin.first_run ? &*origin.first_run : nullptr);
  const std::string pack(pack_text_of(world.world.rules()));
  put_pack_of_work(rooms_.store(), work.id, pack);
  work.has_pack = !pack.empty();
  return work;
}

Lineage Works::lineage_of_remix(const PublishedWork& work) {
  // A class's id lets pupils in, so it is never given as a credit.
  Lineage lineage{work.is_class ? work.remix_of : work.id};
  for (const WorkSource& source : sources_of_work(rooms_.store(), work.id)) {
    if (source.inherited) lineage.sources.push_back(source.room);
  }
  return lineage;
}

// A change of owners is stored before it is answered, so no room need be loaded for this.
bool Works::may_withdraw(const PublishedWork& work, const Visitor& visitor) {
  if (work.belongs_to(visitor)) return true;
  const std::vector<WorkSource> sources = sources_of_work(rooms_.store(), work.id);
  return std::any_of(sources.begin(), sources.end(), [&](const WorkSource& source) {
    const std::string name = name_of_room(source.room);
    const std::optional<StoredRoom> room = rooms_.store().room(name);
    return room && id_of_room(name, room->settings) == source.room &&
           !why_denied(room->settings, visitor, Privilege::manage);
  });
}

std::optional<PublishedWork> Works::find(const std::string& id) {
  if (const Starter* starter = find_built_in(id)) return work_of_starter(*starter);
  return room_name(id) == id ? find_work(rooms_.store(), id) : std::nullopt;
}

PublishedWork Works::get(const std::string& id) {
  std::optional<PublishedWork> work = find(id);
  if (!work) no_such_work();
  return std::move(*work);
}

std::string Works::file(const std::string& id, WorkFile file) {
  const Starter* starter = find_built_in(id);
  if (starter == nullptr) {
    std::optional<std::string> bytes =
        room_name(id) == id ? file_of_work(rooms_.store(), id, file) : std::nullopt;
    if (!bytes) no_such_work();
    return std::move(*bytes);
  }
  const std::lock_guard lock(built_in_mutex_);
  WorkFiles& files = built_in_files_[id];
  if (files.front().empty()) {
    const Size size = rooms_.options().limits.usual_room_size();
    files = in_background([&] {
      // The starters' pictures are made when the program is built.
      const bool is_course = find_course(id) != nullptr;
      Snapshot world = is_course ? course_snapshot(*starter)
                                 : starter_snapshot(latest_rules(), *starter, 1, size);
      WorkFiles made = is_course ? pictures_of(world) : WorkFiles();
      made.front() =
          record_short_replay(std::move(world), ticks_shown_of(*starter), INT64_MAX).file;
      return made;
    });
  }
  return files[static_cast<size_t>(file)];
}

std::string Works::pack(const PublishedWork& work) {
  if (work.has_pack == false) return {};
  if (std::optional<std::string> stored = pack_of_work(rooms_.store(), work.id))
    return std::move(*stored);
  std::string text(pack_text_of(world(work.id, 0).world.rules()));
  put_pack_of_work(rooms_.store(), work.id, text);
  return text;
}

Snapshot Works::world(const std::string& id, int64_t ticks) {
  const std::string replay = file(id, WorkFile::replay);
  try {
    return in_background([&] { return world_in_replay(replay, ticks); });
  } catch (const std::runtime_error& error) {
    throw Refusal{Refusal::damaged, std::string("that work cannot be read: ") + error.what()};
  }
}

std::vector<PublishedWork> Works::built_in_with(std::span<const Starter> shelf,
                                                std::string_view text) {
  const std::string wanted = folded(std::string(text));
  std::vector<PublishedWork> found;
  for (const Starter& starter : shelf) {
    PublishedWork work = work_of_starter(starter);
    if (folded(work.title + " " + work.description).find(wanted) != std::string::npos)
      found.push_back(std::move(work));
  }
  return found;
}

}  // namespace sandlot
