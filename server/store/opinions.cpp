#include "server/store/opinions.hpp"

#include "server/limits.hpp"

namespace sandlot {

std::map<std::string, Likes> likes_of(Store& store, const std::vector<std::string>& works,
                                      const Fingerprint& asker) {
  std::map<std::string, Likes> likes;
  if (works.empty()) return likes;
  std::vector<Value> parameters(works.begin(), works.end());
  parameters.emplace_back(asker);
  for (Row& row : store.query("SELECT id, count(*), count(CASE WHEN player = $" +
                                  std::to_string(parameters.size()) +
                                  " THEN 1 END) FROM work_likes WHERE id IN (" +
                                  placeholders(works.size()) + ") GROUP BY id",
                              parameters))
    likes[row.text(0)] = {row.number(1), row.number(2) > 0};
  return likes;
}

bool put_like(Store& store, const std::string& work, const Visitor& visitor) {
  store.query(
      "INSERT INTO work_likes SELECT CAST($1 AS TEXT), CAST($2 AS TEXT), CAST($3 AS TEXT) "
      "WHERE (SELECT count(*) FROM work_likes WHERE id = $1 AND address = $3) < $4 "
      "ON CONFLICT DO NOTHING",
      {work, visitor.player, visitor.address, max_likes_per_address});
  return likes_of(store, {work}, visitor.player)[work].has_own;
}

void erase_like(Store& store, const std::string& work, const Visitor& visitor) {
  store.query("DELETE FROM work_likes WHERE id = $1 AND player = $2", {work, visitor.player});
}

void put_report(Store& store, const Report& report, const Fingerprint& address) {
  store.query(
      "INSERT INTO work_reports VALUES ($1, $2, $3, $4) "
      "ON CONFLICT (id, address) DO UPDATE SET reason = $3, at = $4",
      {report.work, address, report.reason, report.at});
}

std::vector<Report> latest_reports(Store& store) {
  std::vector<Report> reports;
  for (Row& row :
       store.query("SELECT id, reason, at FROM work_reports ORDER BY at DESC, id LIMIT $1",
                   {max_reports_listed}))
    reports.push_back({row.text(0), row.text(1), row.number(2)});
  return reports;
}

void erase_reports(Store& store, const std::string& work) {
  store.query("DELETE FROM work_reports WHERE id = $1", {work});
}

}  // namespace sandlot
