#include <sqlite3.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <map>
#include <optional>

#include "server/limits.hpp"
#include "server/store/database.hpp"
#include "server/store/disk_reserve.hpp"

namespace sandlot {
namespace {

constexpr int busy_timeout_ms = 2000;
constexpr int64_t most_pages = 1'073'741'823;  // SQLite's own default
constexpr int64_t fewest_pages = 256;          // so that a database can be made on any disk

class Sqlite final : public Database {
 public:
  Sqlite(const std::string& file, Access access, const std::string& reserve_file) : file_(file) {
    if (!reserve_file.empty()) reserve_.emplace(reserve_file);
    sqlite3* opened = nullptr;
    const int flags =
        access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    const int status = sqlite3_open_v2(file.c_str(), &opened, flags, nullptr);
    connection_.reset(opened);
    if (status != SQLITE_OK) fail();
    sqlite3_busy_timeout(opened, busy_timeout_ms);
    if (access == Access::read) return;
    // Only FULL survives a power cut. Debian's default for secure_delete would write zeros over all
    // that is deleted, through the log, and so need as much free disk as it frees.
    for (const char* pragma : {"PRAGMA journal_mode = WAL", "PRAGMA synchronous = FULL",
                               "PRAGMA journal_size_limit = 8388608", "PRAGMA temp_store = MEMORY",
                               "PRAGMA secure_delete = FAST"}) {
      run(pragma, {});
    }
  }

  std::vector<Row> query(std::string_view sql, const std::vector<Value>& parameters) override {
    if (reserve_ && sql == "BEGIN") keep_space_for_the_log(*reserve_);
    return run(sql, parameters);
  }

  const Dialect& dialect() const override {
    static constexpr Dialect sqlite{
        .blob_type = "BLOB",
        .begin_snapshot = "BEGIN",
        .lock_schema = "SELECT 1",  // the data folder's lock has seen to that
        .allow_idling = "SELECT 1",
        .has_table = "SELECT count(*) FROM sqlite_master WHERE name = $1",
        .bytes_used =
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"};
    return sqlite;
  }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

  std::vector<Row> run(std::string_view sql, const std::vector<Value>& parameters) {
    const std::unique_ptr<sqlite3_stmt, void (*)(sqlite3_stmt*)> statement(
        prepared(sql), [](sqlite3_stmt* used) {
          sqlite3_reset(used);
          sqlite3_clear_bindings(used);
        });
    for (size_t i = 0; i < parameters.size(); ++i) {
      const std::string name = "$" + std::to_string(i + 1);
      bind(statement.get(), sqlite3_bind_parameter_index(statement.get(), name.c_str()),
           parameters[i]);
    }
    std::vector<Row> rows;
    int status = 0;
    errno = 0;
    while ((status = sqlite3_step(statement.get())) == SQLITE_ROW) {
      Row& row = rows.emplace_back();
      for (int i = 0; i < sqlite3_column_count(statement.get()); ++i) {
        row.values.push_back(column(statement.get(), i));
      }
    }
    if (status != SQLITE_DONE) fail();
    return rows;
  }

  // While the reserve is released, its space is for the log. The database may use its own free
  // pages, but must not grow into that space.
  void keep_space_for_the_log(DiskReserve& reserve) {
    if (reserve.renew()) {
      if (std::exchange(growth_limited_, false)) limit_pages(most_pages);
      return;
    }
    // An empty log is written again from its start. If this fails, so will the transaction.
    sqlite3_wal_checkpoint(connection_.get(), nullptr);
    int64_t bytes = reserve.free_bytes() - disk_reserve_bytes;
    for (const char* ending : {"", "-wal"}) {
      std::error_code missing;
      const uintmax_t size = std::filesystem::file_size(file_ + ending, missing);
      if (!missing) bytes += static_cast<int64_t>(size);
    }
    const int64_t page_bytes = run("PRAGMA page_size", {}).at(0).number(0);
    limit_pages(std::clamp(bytes / page_bytes, fewest_pages, most_pages));
    growth_limited_ = true;
  }

  void limit_pages(int64_t pages) {
    const std::string pragma = "PRAGMA max_page_count = " + std::to_string(pages);
    if (sqlite3_exec(connection_.get(), pragma.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
      fail();
    }
  }

  [[noreturn]] void fail() {
    // sqlite3_system_errno() has nothing after a commit that failed.
    const int code = sqlite3_errcode(connection_.get());
    const bool from_system = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    const int cause = from_system ? errno : 0;
    std::string what = sqlite3_errmsg(connection_.get());
    if (cause != 0) what += std::string(" (") + std::strerror(cause) + ")";
    if (code == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
      if (reserve_) reserve_->release();
      throw StoreError(what, StoreError::full_disk);
    }
    const int detail = sqlite3_extended_errcode(connection_.get());
    const bool in_the_rows = code == SQLITE_CORRUPT || code == SQLITE_CONSTRAINT ||
                             code == SQLITE_TOOBIG || detail == SQLITE_IOERR_READ ||
                             detail == SQLITE_IOERR_CORRUPTFS;
    throw StoreError(what, in_the_rows ? StoreError::damage : StoreError::other);
  }

  sqlite3_stmt* prepared(std::string_view sql) {
    if (const auto found = statements_.find(sql); found != statements_.end()) {
      return found->second.get();
    }
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &statement,
                           nullptr) != SQLITE_OK) {
      fail();
    }
    statements_.emplace(sql, Statement(statement, sqlite3_finalize));
    return statement;
  }

  // The values outlive the query, so SQLite need not copy them.
  static void bind(sqlite3_stmt* statement, int place, const Value& value) {
    if (const auto* number = std::get_if<int64_t>(&value)) {
      sqlite3_bind_int64(statement, place, *number);
    } else if (const auto* text = std::get_if<std::string>(&value)) {
      sqlite3_bind_text64(statement, place, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
    } else if (const auto& bytes = std::get<Bytes>(value); bytes.empty()) {
      sqlite3_bind_zeroblob(statement, place, 0);
    } else {
      sqlite3_bind_blob64(statement, place, bytes.data(), bytes.size(), SQLITE_STATIC);
    }
  }

  static Value column(sqlite3_stmt* statement, int i) {
    const int type = sqlite3_column_type(statement, i);
    if (type != SQLITE_TEXT && type != SQLITE_BLOB) {
      return int64_t{sqlite3_column_int64(statement, i)};
    }
    const auto* first = static_cast<const uint8_t*>(sqlite3_column_blob(statement, i));
    const uint8_t* last = first + sqlite3_column_bytes(statement, i);
    return type == SQLITE_TEXT ? Value(std::string(first, last)) : Value(Bytes(first, last));
  }

  std::string file_;
  std::optional<DiskReserve> reserve_;  // outlives the connection, whose log is freed on closing
  bool growth_limited_ = false;
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> connection_{nullptr, sqlite3_close};
  std::map<std::string, Statement, std::less<>> statements_;
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const std::string& file, Access access,
                                      const std::string& reserve_file) {
  return std::make_unique<Sqlite>(file, access, reserve_file);
}

}  // namespace sandlot
