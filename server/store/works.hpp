// The published works in a store. A class is one of them, with limits and pupils. Each function
// waits for the database, and throws a StoreError if that fails.
#pragma once

#include "server/store/store.hpp"

namespace sandlot {

struct PublishedWork {
  std::string id;
  std::string title;
  std::string description;
  std::string author;  // as they wish to be named
  Fingerprint maker{};
  std::string owner_key{};
  bool listed = false;
  int64_t at = 0;  // seconds since 1970
  std::string remix_of{};
  int64_t ticks = 0;  // in its replay
  bool is_class = false;
  std::optional<bool> has_pack{};  // unknown until its pack has been stored
  bool is_course = false;

  bool belongs_to(const Visitor& visitor) const {
    return visitor.is_host || visitor.holds(owner_key) ||
           (!maker.empty() && visitor.player == maker);
  }
};

struct WorkCredit {
  std::string title;
  std::string author;
};

// A room whose owners may withdraw a work.
struct WorkSource {
  RoomId room;
  bool inherited = false;  // it is in the work's Lineage, and so in that of each remix
};

enum class WorkFile : uint8_t { replay, thumbnail, picture };
using WorkFiles = std::array<std::string, 3>;  // by WorkFile

struct WorkSearch {
  std::string text{};  // in the title, the description or the author, in any case
  bool only_listed = true;
  std::optional<Fingerprint> maker{};
  std::optional<RoomId> source{};
  std::optional<std::string> author{};
  bool only_courses = false;
  bool by_likes = false;  // and then by age
  int64_t skip = 0;
};

// With `limits`, it is a class. With a `first_run`, it is a course.
void put_work(Store& store, const PublishedWork& work, const WorkFiles& files,
              const std::vector<WorkSource>& sources, const Settings* limits,
              const FinishedRun* first_run = nullptr);
std::vector<WorkSource> sources_of_work(Store& store, const std::string& id);
std::optional<PublishedWork> find_work(Store& store, const std::string& id);
std::optional<std::string> file_of_work(Store& store, const std::string& id, WorkFile file);
// A work's pack is a copy of the one in its replay, and is empty if that has none.
std::optional<std::string> pack_of_work(Store& store, const std::string& id);
void put_pack_of_work(Store& store, const std::string& id, const std::string& pack);
// At most max_works_listed.
std::vector<PublishedWork> search_works(Store& store, const WorkSearch& search);
void set_work_listed(Store& store, const std::string& id, bool listed);
// The rooms that began as it stay. With `credit`, that is kept for them to show.
void erase_work(Store& store, const std::string& id, const std::optional<WorkCredit>& credit = {});
std::optional<WorkCredit> credit_of_erased_work(Store& store, const std::string& id);

}  // namespace sandlot
