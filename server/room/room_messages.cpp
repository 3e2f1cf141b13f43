// How a room answers its clients, from the hello to the close.
#include "common/brush/clip.hpp"
#include "common/sim/rules_id.hpp"
#include "server/room/room.hpp"

namespace sandlot {
namespace {

bool is_known(Brush brush) { return id_of(brush.material) < material_count; }

}  // namespace

void Room::connect(std::shared_ptr<Peer> peer) {
  const Peer* key = peer.get();
  connections_[key] = {std::move(peer), now_()};
}

void Room::receive(Peer& peer, ByteView bytes) {
  const auto found = connections_.find(&peer);
  if (found == connections_.end()) return;
  Connection& connection = found->second;

  const auto [message, error, wrong_version] = decode_client_message(bytes);
  if (!error.empty()) {
    return close(peer, wrong_version ? CloseCode::wrong_version : CloseCode::bad_message, error);
  }
  pass_idle_time(now_());
  if (Seat* seat = connection.seat) {
    seat->heard_at = now_();
    std::visit([&](const auto& kind) { handle(*seat, kind); }, message);
  } else if (const auto* hello = std::get_if<Hello>(&message)) {
    welcome(connection, *hello);
  } else {
    close(peer, CloseCode::bad_message, "the first message must be a hello");
  }
}

void Room::disconnect(Peer& peer) {
  const auto connection = connections_.extract(&peer);
  if (connection.empty() || connection.mapped().seat == nullptr) return;
  Seat& seat = *connection.mapped().seat;
  feeds_.remove(seat.id);
  seat.peer = nullptr;
  seat.hover = {};
  seat.hover_unsent = false;
  seat.follows.reset();
  send_to_all(make_packet(Roster{{{seat.id, std::nullopt}}}));
}

void Room::close(Peer& peer, CloseCode code, std::string reason) {
  peer.close(code, std::move(reason));
  disconnect(peer);
}

void Room::close_all(CloseCode code, const std::string& reason) {
  for (const auto& [key, connection] : connections_) connection.peer->close(code, reason);
  while (!connections_.empty()) disconnect(*connections_.begin()->second.peer);
}

void Room::send_to_all(const SharedPacket& packet) {
  for (const auto& [key, connection] : connections_) {
    if (connection.seat != nullptr) connection.peer->send(packet);
  }
}

void Room::welcome(Connection& connection, const Hello& hello) {
  Peer& peer = *connection.peer;
  Seat* seat = seats_.find(hello.key);
  const bool resumed = seat != nullptr;
  // The old connection may be dead without either end having noticed.
  if (resumed && seat->peer != nullptr) {
    close(*seat->peer, CloseCode::replaced, "this player has connected again");
  }
  if (players() >= max_players_per_room) return close(peer, CloseCode::full, "the room is full");
  if (!resumed) seat = &seats_.add(hello.key, now_());

  seat->profile = hello.profile;
  send_to_all(make_packet(Roster{{{seat->id, seat->profile}}}));
  seat->peer = &peer;
  seat->heard_at = now_();
  connection.seat = seat;

  const World& world = stage_.world();
  Welcome welcome{.build = build_,
                  .rules = rules_id(),
                  .epoch = epoch_,
                  .player = seat->id,
                  .resumed = resumed,
                  .inputs_received = seat->inputs_received,
                  .size = world.size(),
                  .seed = world.seed(),
                  .materials = {}};
  for (int id = 0; id < material_count; ++id) {
    welcome.materials.emplace_back(spec(material_with_id(id)).name);
  }
  peer.send(make_packet(std::move(welcome)));
  peer.send(make_packet(about_));
  peer.send(make_packet(seats_.roster()));
  for (const SharedPacket& line : chat_) peer.send(line);
  if (tick_us() != normal_tick_us) peer.send(make_packet(Pace{tick_us()}));
  feeds_.add(*seat, hello.rules == rules_id());
}

void Room::handle(Seat& seat, const Hello& /*hello*/) {
  close(*seat.peer, CloseCode::bad_message, "a second hello");
}

void Room::handle(Seat& seat, Input input) {
  const Brush* brush = brush_of(input.command);
  const auto* paste = std::get_if<Paste>(&input.command);
  if (brush != nullptr && !is_known(*brush)) {
    close(*seat.peer, CloseCode::bad_message, "the material is out of range");
  } else if (const std::string fault = paste != nullptr ? fault_in(*paste) : ""; !fault.empty()) {
    close(*seat.peer, CloseCode::bad_message, fault);
  } else if (std::holds_alternative<Drop>(input.command)) {
    close(*seat.peer, CloseCode::bad_message, "only the server drops a brush");
  } else if (!Seats::queue(seat, std::move(input), stage_.tick())) {
    close(*seat.peer, CloseCode::too_fast, "too many inputs are waiting");
  }
}

void Room::handle(Seat& seat, const Hover& hover) {
  if (!is_known(hover.brush)) {
    return close(*seat.peer, CloseCode::bad_message, "the material is out of range");
  }
  seat.hover = hover;
  seat.hover_unsent = true;
}

void Room::handle(Seat& seat, const Ack& ack) { feeds_.acknowledge(seat.id, ack.sequence, now_()); }

void Room::handle(Seat& seat, const Ping& ping) {
  seat.peer->send(make_packet(Pong{ping.sent, clock_.reading(stage_.tick(), now_())}));
}

void Room::handle(Seat& seat, const Wish& wish) { feeds_.set_wish(seat.id, wish); }

void Room::handle(Seat& seat, const Repair& /*repair*/) { feeds_.repair(seat.id); }

}  // namespace sandlot
