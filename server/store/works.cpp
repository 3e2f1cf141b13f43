#include "server/store/works.hpp"

#include <algorithm>

#include "server/limits.hpp"
#include "server/store/migrations.hpp"
#include "server/store/search.hpp"
#include "server/store/settings_json.hpp"
#include "server/store/times.hpp"

namespace sandlot {
namespace {

std::vector<PublishedWork> select_works(Store& store, const std::string& rest,
                                        const std::vector<Value>& parameters) {
  std::vector<PublishedWork> works;
  for (Row& row : store.query(
           "SELECT id, title, description, author, maker, owner_key, listed, at, remix_of, ticks, "
           "(SELECT count(*) FROM classes WHERE classes.id = works.id), "
           "coalesce((SELECT length(pack) FROM work_packs WHERE work_packs.id = works.id), -1), "
           "(SELECT count(*) FROM courses WHERE courses.id = works.id) "
           "FROM works WHERE " +
               rest,
           parameters)) {
    works.push_back({row.text(0), row.text(1), row.text(2), row.text(3), row.text(4), row.text(5),
                     row.number(6) != 0, row.number(7), row.text(8), row.number(9),
                     row.number(10) != 0,
                     row.number(11) < 0 ? std::nullopt : std::optional(row.number(11) > 0),
                     row.number(12) != 0});
  }
  return works;
}

}  // namespace

void put_work(Store& store, const PublishedWork& work, const WorkFiles& files,
              const std::vector<WorkSource>& sources, const Settings* limits,
              const FinishedRun* first_run) {
  std::vector<Value> blobs{work.id};
  for (const std::string& file : files) blobs.emplace_back(Bytes(file.begin(), file.end()));
  store.transaction([&] {
    store.query("INSERT INTO works VALUES (" + placeholders(10) + ")",
                {work.id, work.title, work.description, work.author, work.maker, work.owner_key,
                 int64_t{work.listed}, work.at, work.remix_of, work.ticks});
    store.query("INSERT INTO work_files VALUES ($1, $2, $3, $4)", blobs);
    index_work(store, work.id, work.title, work.description, work.author);
    for (const auto& [room, inherited] : sources) {
      store.query("INSERT INTO work_sources VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                  {work.id, room, int64_t{inherited}});
    }
    if (limits != nullptr)
      store.query("INSERT INTO classes VALUES ($1, $2, 0, 0, 0)",
                  {work.id, settings_to_json(*limits)});
    if (first_run == nullptr) return;
    put_course(store, work.id, first_run->course);
    put_time(store, work.id, *first_run);
  });
}

std::vector<WorkSource> sources_of_work(Store& store, const std::string& id) {
  std::vector<WorkSource> sources;
  for (Row& row : store.query("SELECT source, inherited FROM work_sources WHERE id = $1", {id}))
    sources.push_back({row.text(0), row.number(1) != 0});
  return sources;
}

std::optional<PublishedWork> find_work(Store& store, const std::string& id) {
  std::vector<PublishedWork> found = select_works(store, "id = $1", {id});
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::optional<std::string> file_of_work(Store& store, const std::string& id, WorkFile file) {
  constexpr std::array columns{"replay", "thumbnail", "picture"};
  std::vector<Row> rows = store.query(std::string("SELECT ") + columns[static_cast<size_t>(file)] +
                                          " FROM work_files WHERE id = $1",
                                      {id});
  if (rows.empty()) return std::nullopt;
  const Bytes bytes = rows[0].bytes(0);
  return std::string(bytes.begin(), bytes.end());
}

std::optional<std::string> pack_of_work(Store& store, const std::string& id) {
  std::vector<Row> rows = store.query("SELECT pack FROM work_packs WHERE id = $1", {id});
  return rows.empty() ? std::nullopt : std::optional(rows[0].text(0));
}

void put_pack_of_work(Store& store, const std::string& id, const std::string& pack) {
  store.query(
      "INSERT INTO work_packs SELECT id, $2 FROM works WHERE id = $1 ON CONFLICT DO NOTHING",
      {id, pack});
}

std::vector<PublishedWork> search_works(Store& store, const WorkSearch& search) {
  std::vector<Value> parameters{max_works_listed, search.skip};
  const auto bind = [&](std::string value) {
    parameters.emplace_back(std::move(value));
    return "$" + std::to_string(parameters.size());
  };
  std::string where = search.only_listed ? "listed = 1" : "TRUE";
  if (!search.text.empty()) {
    where += " AND id IN (SELECT id FROM work_search WHERE folded LIKE " +
             bind(like_pattern_around(folded(search.text))) + " ESCAPE '!')";
  }
  if (search.maker) where += " AND maker <> '' AND maker = " + bind(*search.maker);
  if (search.source)
    where += " AND id IN (SELECT id FROM work_sources WHERE source = " + bind(*search.source) + ")";
  if (search.author) where += " AND author = " + bind(*search.author);
  if (search.only_courses) where += " AND id IN (SELECT id FROM courses)";
  where += " ORDER BY ";
  if (search.by_likes)
    where += "(SELECT count(*) FROM work_likes WHERE work_likes.id = works.id) DESC, ";
  return select_works(store, where + "at DESC, id LIMIT $1 OFFSET $2", parameters);
}

void set_work_listed(Store& store, const std::string& id, bool listed) {
  store.query("UPDATE works SET listed = $2 WHERE id = $1", {id, int64_t{listed}});
}

void erase_work(Store& store, const std::string& id, const std::optional<WorkCredit>& credit) {
  store.transaction([&] {
    for (const Table& table : tables_of(Table::work))
      store.query("DELETE FROM " + table.name + " WHERE id = $1", {id});
    for (const std::string table : {"course_times", "work_likes", "work_reports"})
      store.query("DELETE FROM " + table + " WHERE id = $1", {id});
    if (credit) {
      store.query("INSERT INTO withdrawn_works VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                  {id, credit->title, credit->author});
    }
  });
}

std::optional<WorkCredit> credit_of_erased_work(Store& store, const std::string& id) {
  std::vector<Row> rows =
      store.query("SELECT title, author FROM withdrawn_works WHERE id = $1", {id});
  if (rows.empty()) return std::nullopt;
  return WorkCredit{rows[0].text(0), rows[0].text(1)};
}

}  // namespace sandlot
