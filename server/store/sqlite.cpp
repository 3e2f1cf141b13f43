#include <sqlite3.h>

#include <cerrno>
#include <cstring>
#include <map>

#include "server/store/database.hpp"

namespace sandlot {
namespace {

constexpr int busy_timeout_ms = 2000;

class Sqlite final : public Database {
 public:
  Sqlite(const std::string& file, Access access) {
    sqlite3* opened = nullptr;
    const int flags =
        access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    const int status = sqlite3_open_v2(file.c_str(), &opened, flags, nullptr);
    connection_.reset(opened);
    if (status != SQLITE_OK) fail();
    sqlite3_busy_timeout(opened, busy_timeout_ms);
    if (access == Access::read) return;
    // Only FULL survives a power cut.
    for (const char* pragma :
         {"PRAGMA journal_mode = WAL", "PRAGMA synchronous = FULL",
          "PRAGMA journal_size_limit = 8388608", "PRAGMA temp_store = MEMORY"}) {
      query(pragma, {});
    }
  }

  std::vector<Row> query(std::string_view sql, const std::vector<Value>& parameters) override {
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

  const Dialect& dialect() const override {
    static constexpr Dialect sqlite{
        .blob_type = "BLOB",
        .begin_snapshot = "BEGIN",
        .lock_schema = "SELECT 1",  // the data folder's lock has seen to that
        .has_meta_table = "SELECT count(*) FROM sqlite_master WHERE name = 'meta'",
        .bytes_used =
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"};
    return sqlite;
  }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

  [[noreturn]] void fail() const {
    // sqlite3_system_errno() has nothing after a commit that failed.
    const int code = sqlite3_errcode(connection_.get());
    const bool from_system = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    const int cause = from_system ? errno : 0;
    std::string what = sqlite3_errmsg(connection_.get());
    if (cause != 0) what += std::string(" (") + std::strerror(cause) + ")";
    throw StoreError(what,
                     code == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG);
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

  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> connection_{nullptr, sqlite3_close};
  std::map<std::string, Statement, std::less<>> statements_;
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const std::string& file, Access access) {
  return std::make_unique<Sqlite>(file, access);
}

}  // namespace sandlot
