// One connection to SQLite or PostgreSQL. The store's SQL is the same for both, but for a dialect.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "common/base/wire.hpp"

namespace sandlot {

struct StoreError : std::runtime_error {
  enum Cause : uint8_t {
    other,
    full_disk,
    damage,  // or any other fault in the rows that the query touched, so others may still work
  };

  explicit StoreError(const std::string& what, Cause why = other)
      : std::runtime_error(what), cause(why) {}
  Cause cause;
};

// Thrown for a database that a newer Sandlot has written.
struct NewerFormat : StoreError {
  using StoreError::StoreError;
};

using Value = std::variant<int64_t, std::string, Bytes>;

struct Row {
  std::vector<Value> values;

  // Each getter throws a StoreError if the column holds another type. A null is the number 0.
  int64_t number(size_t column) { return take<int64_t>(column); }
  std::string text(size_t column) { return take<std::string>(column); }
  Bytes bytes(size_t column) { return take<Bytes>(column); }

 private:
  template <class T>
  T take(size_t column) {
    T* value = std::get_if<T>(&values.at(column));
    if (value == nullptr)
      throw StoreError("the database holds a value of the wrong type", StoreError::damage);
    return std::move(*value);
  }
};

// "$1, $2" and so on, for so many parameters.
inline std::string placeholders(size_t count) {
  std::string places;
  for (size_t i = 1; i <= count; ++i) places += (i > 1 ? ", $" : "$") + std::to_string(i);
  return places;
}

// The SQL that differs between the two databases.
struct Dialect {
  std::string_view blob_type;
  std::string_view begin_snapshot;  // a transaction that sees one moment throughout
  std::string_view lock_schema;     // until the transaction ends
  std::string_view allow_idling;    // until the transaction ends
  std::string_view has_table;       // 1 or 0, for the name in $1
  std::string_view bytes_used;
};

// Not thread-safe.
class Database {
 public:
  virtual ~Database() = default;
  // Parameters are $1, $2 and so on. Throws a StoreError.
  virtual std::vector<Row> query(std::string_view sql, const std::vector<Value>& parameters) = 0;
  virtual const Dialect& dialect() const = 0;
};

enum class Access : uint8_t { read, write };

// With `write`, the file is made if it is new. If `reserve_file` is given, it is kept as a
// DiskReserve.
std::unique_ptr<Database> open_sqlite(const std::string& file, Access access,
                                      const std::string& reserve_file = {});
// With `write`, it takes the first host in `url` that is not read-only. It connects again by itself
// when the connection has been lost, or that host has become read-only.
std::unique_ptr<Database> open_postgres(const std::string& url, Access access);

}  // namespace sandlot
