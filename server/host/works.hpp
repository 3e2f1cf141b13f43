// The worlds that open as a fresh copy: those that people have published, the starters and the
// built-in courses.
// Every member is thread-safe, may wait for the store, and may throw a Refusal or a StoreError.
#pragma once

#include "common/scene/starters.hpp"
#include "server/formats/short_replay.hpp"
#include "server/host/rooms.hpp"
#include "server/store/works.hpp"

namespace sandlot {

// Where a work comes from.
struct WorkOrigin {
  RoomId room;
  Lineage lineage;
  std::optional<Settings> class_limits{};  // if set, the work is a class
  std::optional<FinishedRun> first_run{};  // if set, it is a course, which its maker has finished
};

class Works {
 public:
  explicit Works(Rooms& rooms)
      : rooms_(rooms), new_works_(Rate::of(rooms.options().limits.works_per_hour, 3600, 3600)) {}

  // Gives `work` its id and key, and stores it. It counts against `address`.
  PublishedWork publish(PublishedWork work, Snapshot world, const WorkOrigin& origin,
                        const std::string& address);
  // What a remix of it inherits.
  Lineage lineage_of_remix(const PublishedWork& work);
  // Its maker and the host may, and the owners of the room that it was published from, or of any
  // in its lineage.
  bool may_withdraw(const PublishedWork& work, const Visitor& visitor);
  // A starter's id is its name.
  std::optional<PublishedWork> find(const std::string& id);
  // Throws a Refusal if there is no such work.
  PublishedWork get(const std::string& id);
  std::string file(const std::string& id, WorkFile file);
  // The text of its pack, which is read from its replay the first time. Empty if it has none.
  std::string pack(const PublishedWork& work);
  // The world so many ticks into its replay.
  Snapshot world(const std::string& id, int64_t ticks);
  // Those of some built-in works that have `text` in their name or description.
  static std::vector<PublishedWork> built_in_with(std::span<const Starter> shelf,
                                                  std::string_view text);

 private:
  Rooms& rooms_;
  Throttle new_works_;
  std::mutex built_in_mutex_;
  std::map<std::string, WorkFiles> built_in_files_;
};

}  // namespace sandlot
