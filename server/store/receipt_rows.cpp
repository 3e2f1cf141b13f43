#include "server/store/receipt_rows.hpp"

#include <algorithm>

#include "server/store/room_lists.hpp"

namespace sandlot {
namespace {

// A crowd changes many rows with every page, and each query is a round trip to PostgreSQL.
constexpr size_t receipts_per_query = 16;

void put_receipts(Store& store, const std::string& room, std::span<const Receipt> receipts) {
  std::vector<Value> values{room};
  std::string rows;
  for (const Receipt& receipt : receipts) {
    rows += rows.empty() ? "($1" : ", ($1";
    for (Value value : {Value{receipt.seat}, Value{receipt.inputs}, Value{receipt.last_post},
                        Value{receipt.seen}}) {
      values.push_back(std::move(value));
      rows += ", $" + std::to_string(values.size());
    }
    rows += ")";
  }
  store.query("INSERT INTO receipts VALUES " + rows +
                  " ON CONFLICT (room, seat) DO UPDATE SET inputs = excluded.inputs, "
                  "last_post = excluded.last_post, seen = excluded.seen",
              values);
}

}  // namespace

std::vector<Receipt> read_receipts(Store& store, const std::string& room) {
  std::vector<Receipt> receipts;
  read_list(store, room, "receipts", [&](Row& row) {
    receipts.push_back({row.text(1), row.number(2), row.number(3), row.number(4)});
  });
  return receipts;
}

void write_receipts(Store& store, const std::string& room, const ReceiptChanges& changes) {
  for (const Fingerprint& seat : changes.forgotten)
    store.query("DELETE FROM receipts WHERE room = $1 AND seat = $2", {room, seat});
  for (std::span<const Receipt> left = changes.changed; !left.empty();) {
    const size_t count = std::min(left.size(), receipts_per_query);
    put_receipts(store, room, left.first(count));
    left = left.subspan(count);
  }
}

}  // namespace sandlot
