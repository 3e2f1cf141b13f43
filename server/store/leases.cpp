#include "server/store/leases.hpp"

#include <spdlog/spdlog.h>

namespace sandlot {
namespace {

// A lease that ran out while the database itself was down stays its holder's for three seconds
// after the database is back, so that its pending saves can be written.
const std::string is_live =
    "greatest(leases.expires, pg_postmaster_start_time() + interval '3 s') > clock_timestamp()";
const std::string new_expiry = "clock_timestamp() + $2 * interval '1 microsecond'";

}  // namespace

void Lease::check(Store& store) {
  if (epoch == 0 || lost) return;
  if (store
          .query("SELECT 1 FROM leases WHERE room = $1 AND epoch = $2 FOR KEY SHARE", {room, epoch})
          .empty()) {
    spdlog::warn("room {} has passed to another node; what was unsaved here is dropped", room);
    lost = true;
  }
}

Leases::Leases(const std::string& url, std::string address, Micros term_us)
    : store_(open_postgres(url, Access::write), Access::write),
      address_(std::move(address)),
      term_us_(term_us) {
  store_.transaction([&] {
    store_.query("SELECT 1 FROM pg_advisory_xact_lock(hashtext('sandlot leases'))");
    store_.query("CREATE SEQUENCE IF NOT EXISTS lease_epochs");
    // The epoch is a key column, so a takeover, which changes it, waits for any save that has
    // checked it. A renewal does not have to wait.
    store_.query(
        "CREATE TABLE IF NOT EXISTS leases (room TEXT PRIMARY KEY, epoch BIGINT UNIQUE, node TEXT, "
        "address TEXT, expires TIMESTAMPTZ, title TEXT DEFAULT '', listed BIGINT DEFAULT 0, "
        "players BIGINT DEFAULT 0, busy_percent BIGINT DEFAULT 0)");
  });
}

std::shared_ptr<Lease> Leases::claim(const std::string& room) {
  const std::string take_if_free =
      "INSERT INTO leases VALUES ($1, nextval('lease_epochs'), $3, $4, " + new_expiry +
      ") ON CONFLICT (room) DO UPDATE SET epoch = excluded.epoch, node = $3, address = $4, "
      "expires = excluded.expires, players = 0 WHERE leases.node = $3 OR NOT " +
      is_live + " RETURNING epoch";
  while (true) {
    const Micros asked_at = steady_now();
    std::vector<Row> won = store_.query(take_if_free, {room, term_us_, node_, address_});
    if (won.empty()) {
      require_unclaimed(room);
      continue;  // the lease was released between the two queries
    }
    auto lease = std::make_shared<Lease>();
    lease->room = room;
    lease->epoch = won[0].number(0);
    lease->held_until = deadline_from(asked_at);
    return lease;
  }
}

void Leases::require_unclaimed(const std::string& room) {
  for (Row& row :
       store_.query("SELECT address FROM leases WHERE room = $1 AND node <> $2 AND " + is_live,
                    {room, node_})) {
    throw Elsewhere{row.text(0)};
  }
}

void Leases::renew(const std::vector<std::shared_ptr<Lease>>& leases) {
  std::string epochs;
  for (const auto& lease : leases) {
    epochs += (epochs.empty() ? "" : ",") + std::to_string(lease->epoch);
  }
  const Micros asked_at = steady_now();
  std::set<int64_t> renewed;
  for (Row& row : store_.query("UPDATE leases SET expires = " + new_expiry +
                                   " WHERE epoch = ANY ($1::BIGINT[]) RETURNING epoch",
                               {"{" + epochs + "}", term_us_})) {
    renewed.insert(row.number(0));
  }
  for (const auto& lease : leases) {
    if (renewed.contains(lease->epoch)) {
      lease->held_until = deadline_from(asked_at);
    } else {
      lease->held_until = 0;
    }
  }
}

void Leases::release(const Lease& lease) {
  store_.query("DELETE FROM leases WHERE epoch = $1", {lease.epoch});
}

void Leases::publish(const RoomActivity& load) {
  store_.query(
      "UPDATE leases SET title = $3, listed = $4, players = $5, busy_percent = $6 WHERE room = $1 "
      "AND node = $2",
      {load.name, node_, load.title, int64_t{load.listed}, load.players, load.busy_percent});
}

std::vector<RoomActivity> Leases::loaded() {
  std::vector<RoomActivity> loads;
  for (Row& row : store_.query("SELECT room, title, listed, players, busy_percent, address FROM "
                               "leases WHERE expires > clock_timestamp()")) {
    loads.push_back(
        {row.text(0), row.text(1), row.number(2) != 0, row.number(3), row.number(4), row.text(5)});
  }
  return loads;
}

}  // namespace sandlot
