#include "server/room/entrance.hpp"

#include "common/state/checksum.hpp"

namespace sandlot {
namespace {

std::string as_text(const SeatKey& key) { return to_hex(key[0]) + to_hex(key[1]); }

}  // namespace

std::optional<Entrance::Arrival> Entrance::admit(Connections::Connection& connection,
                                                 const Hello& hello, Micros now) {
  Peer& peer = *connection.peer;
  const auto closed = [&](CloseCode code, std::string reason) {
    connections_.close(peer, code, std::move(reason));
    return std::nullopt;
  };
  const Visitor visitor = identify(connection, hello.key);
  if (const auto why = moderation_.why_kept_out(visitor)) return closed(CloseCode::forbidden, *why);
  Seat* const old_seat = seats_.find(hello.key);
  if (old_seat != nullptr && old_seat->visitor.player != visitor.player) {
    return closed(CloseCode::bad_message, "the key is another player's");
  }
  // The old connection may be dead without either end having noticed.
  if (old_seat != nullptr && old_seat->peer != nullptr) {
    connections_.close(*old_seat->peer, CloseCode::replaced, "this player has connected again");
  }
  if (!has_space_for(visitor)) return closed(CloseCode::full, "the room is full");

  Seat& seat = old_seat != nullptr ? *old_seat : seats_.add(hello.key, options_.limits, now);
  if (old_seat == nullptr && visitor.takes_receipts) {
    seat.receipt_key = options_.keyring.fingerprint(visitor.player + as_text(hello.key));
  }
  people_.arrive(seat, visitor, hello.profile, now);
  connections_.announce(seat);

  seat.peer = &peer;
  connection.seat = &seat;
  return Arrival{seat, old_seat != nullptr};
}

void Entrance::take_credentials(Connections::Connection& connection,
                                const Credentials& credentials) {
  connection.credentials = credentials.text;
  if (connection.seat == nullptr) return;
  Seat& seat = *connection.seat;
  Visitor visitor = identify(connection, seat.key);
  if (visitor.player != seat.visitor.player) {
    return connections_.close(*seat.peer, CloseCode::bad_message,
                              "the player's secret has changed");
  }
  seat.visitor = std::move(visitor);
  moderation_.review(seat);
}

// A client that has sent no secret is known by its seat's key.
Visitor Entrance::identify(const Connections::Connection& connection, const SeatKey& key) const {
  Visitor visitor = options_.keyring.visitor(connection.credentials, connection.address);
  if (visitor.player.empty()) {
    visitor.player = options_.keyring.fingerprint(as_text(key));
  }
  return visitor;
}

// A few places are kept for owners, so that one can get in to see to whoever has filled the room.
bool Entrance::has_space_for(const Visitor& visitor) const {
  const bool owner = is_owner(settings_, visitor) && !settings_.unclaimed;
  return seats_.present() < options_.limits.players + (owner ? owners_places : 0);
}

}  // namespace sandlot
