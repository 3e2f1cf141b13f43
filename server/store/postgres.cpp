#include <libpq-fe.h>

#include <array>

#include "server/store/database.hpp"

namespace sandlot {
namespace {

constexpr Oid bytea_type = 17;
constexpr Oid bigint_type = 20;
constexpr Oid text_type = 25;
constexpr int binary_format = 1;

std::string first_line(const char* message) {
  const std::string text = message;
  return text.substr(0, text.find('\n'));
}

Value value_of(const PGresult* result, int row, int column) {
  const auto* first = reinterpret_cast<const uint8_t*>(PQgetvalue(result, row, column));
  const ByteView bytes(first, PQgetlength(result, row, column));
  if (PQgetisnull(result, row, column) != 0) return int64_t{0};
  if (PQftype(result, column) == bytea_type) return Bytes(bytes.begin(), bytes.end());
  if (PQftype(result, column) == text_type) return std::string(bytes.begin(), bytes.end());
  uint64_t number = 0;
  for (const uint8_t byte : bytes) number = number << 8 | byte;
  return static_cast<int64_t>(number);
}

// The codes are those of the appendix "PostgreSQL Error Codes".
constexpr std::string_view read_only_transaction = "25006";

StoreError::Cause cause_of(std::string_view state) {
  if (state == "53100") return StoreError::full_disk;
  // Bad data, a broken constraint, a limit on size, or corruption.
  for (const std::string_view error_class : {"22", "23", "54", "XX"}) {
    if (state.starts_with(error_class)) return StoreError::damage;
  }
  return StoreError::other;
}

// pg_database_size() does not fall when rows are deleted, so this adds up what the rows hold, in
// every table that the catalogue lists beside `meta`. query_to_xml() is the way to run a query that
// another has built, and pg_column_size() does not fetch a large value. Keyframes and pages are
// most of the database, so they are not scanned: `checkpoints` has their sizes.
constexpr std::string_view bytes_in_rows = R"sql(
  WITH queries AS (
    SELECT format('SELECT sum(%s) AS bytes FROM %s',
                  string_agg(format('coalesce(pg_column_size(%I), 0)', attname), ' + '),
                  t.oid::regclass) AS query
    FROM pg_class meta
    JOIN pg_class t USING (relnamespace, relowner)
    JOIN pg_attribute ON attrelid = t.oid AND attnum > 0 AND NOT attisdropped
    WHERE meta.oid = 'meta'::regclass AND t.relkind = 'r' AND has_table_privilege(t.oid, 'SELECT')
      AND t.relname NOT IN ('keyframes', 'pages')
    GROUP BY t.oid
    UNION ALL SELECT 'SELECT sum(keyframe_bytes + journal_bytes) AS bytes FROM checkpoints')
  SELECT sum(substring(query_to_xml(query, false, true, '')::TEXT FROM '<bytes>([0-9]+)')::BIGINT)::BIGINT
  FROM queries)sql";

class Postgres final : public Database {
 public:
  Postgres(std::string url, Access access) : url_(std::move(url)), access_(access) {
    // libpq's complaint would repeat the address, and so its password.
    PQconninfoOption* parsed = PQconninfoParse(url_.c_str(), nullptr);
    if (parsed == nullptr) {
      throw StoreError("--database is not an address such as postgres://USER:PASSWORD@HOST/NAME");
    }
    PQconninfoFree(parsed);
    connect();
  }

  std::vector<Row> query(std::string_view sql, const std::vector<Value>& parameters) override {
    const bool starts_afresh = !in_transaction_;
    if (sql.starts_with("BEGIN")) in_transaction_ = true;
    if (sql == "COMMIT" || sql == "ROLLBACK") in_transaction_ = false;
    try {
      return run(sql, parameters);
    } catch (const StoreError&) {
      // A connection that was lost while it lay idle shows only now. Within a transaction, all that
      // went before is lost with it, so there the caller must start again.
      if (PQstatus(connection_.get()) == CONNECTION_OK || !starts_afresh) throw;
      connect();
      return run(sql, parameters);
    }
  }

  const Dialect& dialect() const override {
    static constexpr Dialect postgres{
        .blob_type = "BYTEA",
        .begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ",
        .lock_schema = "SELECT 1 FROM pg_advisory_xact_lock(hashtext('sandlot schema'))",
        .allow_idling = "SET LOCAL idle_in_transaction_session_timeout = 0",
        // Not to_regclass(), whose cache misses a table that another node has just made.
        .has_table =
            "SELECT count(*) FROM pg_class WHERE relname = $1 AND pg_table_is_visible(oid)",
        .bytes_used = bytes_in_rows};
    return postgres;
  }

 private:
  void connect() {
    // The address comes last, so that what it says overrules the rest.
    const std::array<const char*, 8> keys{
        "connect_timeout",  "tcp_user_timeout",     "keepalives_idle", "client_encoding",
        "application_name", "target_session_attrs", "dbname",          nullptr};
    const char* wanted = access_ == Access::write ? "read-write" : "any";
    const std::array<const char*, 8> values{"2",       "4000", "5",          "UTF8",
                                            "sandlot", wanted, url_.c_str(), nullptr};
    connection_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
    if (PQstatus(connection_.get()) != CONNECTION_OK) {
      throw StoreError(first_line(PQerrorMessage(connection_.get())));
    }
    PQsetNoticeProcessor(
        connection_.get(), [](void*, const char*) {}, nullptr);
    // A node that freezes within a transaction must not keep its rooms' leases locked.
    run("SET idle_in_transaction_session_timeout = '3s'", {});
  }

  std::vector<Row> run(std::string_view sql, const std::vector<Value>& parameters) {
    std::vector<std::array<char, 8>> numbers(parameters.size());
    std::vector<Oid> types;
    std::vector<const char*> values;
    std::vector<int> lengths;
    const auto add = [&](Oid type, const void* data, size_t size) {
      types.push_back(type);
      values.push_back(size == 0 ? "" : static_cast<const char*>(data));
      lengths.push_back(static_cast<int>(size));
    };
    for (const Value& value : parameters) {
      if (const auto* number = std::get_if<int64_t>(&value)) {
        std::array<char, 8>& bytes = numbers[types.size()];
        for (int i = 0; i < 8; ++i) bytes[i] = static_cast<char>(*number >> (56 - 8 * i));
        add(bigint_type, bytes.data(), bytes.size());
      } else if (const auto* text = std::get_if<std::string>(&value)) {
        add(text_type, text->data(), text->size());
      } else {
        add(bytea_type, std::get<Bytes>(value).data(), std::get<Bytes>(value).size());
      }
    }
    const std::vector<int> formats(parameters.size(), binary_format);
    const std::unique_ptr<PGresult, decltype(&PQclear)> result(
        PQexecParams(connection_.get(), std::string(sql).c_str(), static_cast<int>(types.size()),
                     types.data(), values.data(), lengths.data(), formats.data(), binary_format),
        PQclear);

    const ExecStatusType status = PQresultStatus(result.get());
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
      const char* field = PQresultErrorField(result.get(), PG_DIAG_SQLSTATE);
      const std::string_view state = field != nullptr ? field : "";
      const std::string what = first_line(PQerrorMessage(connection_.get()));
      // Another host may be the primary now. With no connection, the next query looks for it.
      if (state == read_only_transaction) connection_.reset();
      throw StoreError(what, cause_of(state));
    }
    std::vector<Row> rows(PQntuples(result.get()));
    for (int row = 0; row < std::ssize(rows); ++row) {
      for (int column = 0; column < PQnfields(result.get()); ++column) {
        rows[row].values.push_back(value_of(result.get(), row, column));
      }
    }
    return rows;
  }

  std::string url_;
  Access access_;
  std::unique_ptr<PGconn, decltype(&PQfinish)> connection_{nullptr, PQfinish};
  bool in_transaction_ = false;
};

}  // namespace

std::unique_ptr<Database> open_postgres(const std::string& url, Access access) {
  return std::make_unique<Postgres>(url, access);
}

}  // namespace sandlot
