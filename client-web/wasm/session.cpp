// The client's side of the socket, and how well it is keeping up with the room.
#include <boost/mp11/algorithm.hpp>
#include <deque>

#include "client-web/wasm/bridge.hpp"

namespace sandlot {
namespace {

std::deque<Bytes> outgoing;

template <class Kind>
bool is_message(ByteView bytes) {
  return !bytes.empty() && bytes[0] == boost::mp11::mp_find<ServerMessage, Kind>::value;
}

}  // namespace

// Input: the player's secret and link keys, as text.
SANDLOT_EXPORT void set_credentials() { client().present(input_text()); }

SANDLOT_EXPORT void socket_opened() {
  outgoing.clear();
  client().opened();
}

SANDLOT_EXPORT void socket_closed() { client().closed(); }

// The room has said not to come back: drawing stops, and what it has not applied is dropped.
SANDLOT_EXPORT void turned_away() { client().turned_away(); }

// Input: a message from the room, decompressed. Whether it brings an old version of the rules. If
// so, the module of retired passes must be loaded before the message is received.
SANDLOT_EXPORT bool brings_old_rules() {
  if (!is_message<Welcome>(bridge.input) && !is_message<RoomPack>(bridge.input)) return false;
  const auto [message, error, wrong_version] = decode_server_message(bridge.input);
  if (!error.empty()) return false;
  const int latest = latest_rules().version();
  if (const auto* welcome = std::get_if<Welcome>(&message)) {
    const Ruleset* rules = rules_with_id(welcome->rules);
    return rules != nullptr && rules->version() < latest;
  }
  const RulesOrFault compiled = rules_of_pack(std::get<RoomPack>(message).compiled);
  const auto* rules = std::get_if<0>(&compiled);
  return rules != nullptr && (*rules)->version() < latest;
}

// Input: a message from the room, decompressed. Returns what is wrong with it, if anything.
SANDLOT_EXPORT Text receive() { return output_text(client().receive(bridge.input)); }

// The next message to send to the room, or no bytes if there is none.
SANDLOT_EXPORT Binary next_outgoing() {
  for (Bytes& message : client().take_outgoing()) outgoing.push_back(std::move(message));
  if (outgoing.empty()) return {0};
  bridge.output = std::move(outgoing.front());
  outgoing.pop_front();
  return {static_cast<int>(bridge.output.size())};
}

// Applies the frames that are due, and if it is `for_screen`, predicts. Returns what went wrong, if
// anything.
SANDLOT_EXPORT Text update(bool for_screen) { return output_text(client().update(for_screen)); }

SANDLOT_EXPORT void set_visible_cells(int left, int top, int right, int bottom) {
  client().set_view({left, top, right, bottom});
}

SANDLOT_EXPORT void set_watching(bool watching) { client().set_watching(watching); }
SANDLOT_EXPORT Text server_build() { return output_text(client().welcome().build); }
SANDLOT_EXPORT bool timed_out() { return client().timed_out(); }
SANDLOT_EXPORT bool busy() { return client().busy(); }
SANDLOT_EXPORT bool connected() { return client().connected(); }
SANDLOT_EXPORT bool delivering() { return client().is_delivering(); }
SANDLOT_EXPORT bool can_draw() { return client().can_draw(); }
// A run that is waiting to begin does not count.
SANDLOT_EXPORT bool paused() {
  return client().ready() && client().shown().paused() && !client().shown().course().run;
}
SANDLOT_EXPORT int tick_us() { return static_cast<int>(client().clock().tick_us()); }
SANDLOT_EXPORT int round_trip_us() { return static_cast<int>(client().clock().round_trip_us()); }
SANDLOT_EXPORT int repairs() { return static_cast<int>(client().counters().repairs); }
SANDLOT_EXPORT int worker_steps() { return static_cast<int>(client().counters().worker_steps); }
SANDLOT_EXPORT Feed current_feed() { return client().feed(); }

// How far the prediction runs ahead of the confirmed world. Needs ready().
SANDLOT_EXPORT int lead_ticks() { return static_cast<int>(client().lead_ticks()); }

// A double, since a tick may outgrow an int. Needs ready().
SANDLOT_EXPORT double confirmed_tick() {
  return static_cast<double>(client().confirmed().simulation().world().tick());
}

// The confirmed world's checksum, in hex. Needs ready().
SANDLOT_EXPORT Text confirmed_hash() {
  return output_text(to_hex(client().confirmed().checksum()));
}

// Damages a cell of the confirmed world, so that a test can watch it being repaired.
SANDLOT_EXPORT void corrupt(int x, int y) {
  if (!client().ready()) return;
  World& world = client().confirmed().simulation().world();
  if (!world.layout().contains({x, y})) return;
  const bool wall = world.cell(Point{x, y}).material == world.rules().named().wall;
  world.put(Point{x, y}, {.material = wall ? Material::empty : world.rules().named().wall});
}

}  // namespace sandlot
