// What people think of works: their likes, and their reports to the host. Each function waits for
// the database, and throws a StoreError if that fails.
#pragma once

#include "server/store/store.hpp"

namespace sandlot {

struct Likes {
  int64_t count = 0;
  bool has_own = false;  // one of them is the asker's
};

struct Report {
  std::string work;
  std::string reason;
  int64_t at = 0;  // seconds since 1970
};

// Those of each of the works that has any.
std::map<std::string, Likes> likes_of(Store& store, const std::vector<std::string>& works,
                                      const Fingerprint& asker);
// Returns false if the visitor's address has given that work as many as it may.
bool put_like(Store& store, const std::string& work, const Visitor& visitor);
void erase_like(Store& store, const std::string& work, const Visitor& visitor);

// An address has one report of a work, which is its last.
void put_report(Store& store, const Report& report, const Fingerprint& address);
// The newest first.
std::vector<Report> latest_reports(Store& store);
void erase_reports(Store& store, const std::string& work);

}  // namespace sandlot
