// The best times of each course, published or built in. Each function waits for the database, and
// throws a StoreError if that fails.
#pragma once

#include "server/store/store.hpp"

namespace sandlot {

struct CourseTime {
  std::string id;  // random, since its player's fingerprint is not for others to see
  Fingerprint player;
  Profile profile;
  int64_t ticks = 0;
  int64_t ink = 0;
  int64_t at = 0;  // seconds since 1970
};

// Marks a work as a course.
void put_course(Store& store, const std::string& work, Checksum key);
// Keeps it if it is a run of that work's course, is its player's best, and is among the best of
// all.
void put_time(Store& store, const std::string& work, const FinishedRun& run);
// The best first.
std::vector<CourseTime> times_of(Store& store, const std::string& work);
// With only its records, its ghost and its colour.
std::optional<FinishedRun> run_of_time(Store& store, const std::string& work,
                                       const std::string& id);
// The time stays. Its player is nameless on this course from now on.
void remove_name_of_time(Store& store, const std::string& work, const std::string& id);

}  // namespace sandlot
