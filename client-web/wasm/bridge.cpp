// The page's door into the core: one Client, its pixels, and plain numbers in and out.
// client-web/src/core/exports.ts is the other side.
//
// Bytes come in through the buffer that input() returns. A function that gives bytes or text leaves
// them at output() and returns their length.
#include <deque>
#include <optional>

#include "client-web/wasm/exports.hpp"
#include "common/render/colours.hpp"
#include "common/sync/client.hpp"

namespace sandlot {
namespace {

struct Bridge {
  std::optional<Client> client;
  std::optional<Pixels> pixels;
  int pixels_generation = 0;
  Rect drawn;
  Bytes input;
  Bytes output;
  std::deque<Bytes> outgoing;
  std::vector<int32_t> cursors;
} bridge;

Client& client() { return *bridge.client; }  // NOLINT: start() comes before every other call
World& shown() { return client().shown().world(); }

int give(std::string_view text) {
  bridge.output.assign(text.begin(), text.end());
  return static_cast<int>(text.size());
}

Brush brush_of(int material, int radius) { return {material_with_id(material), radius}; }

}  // namespace

SANDLOT_EXPORT uint8_t* input(int size) {
  bridge.input.resize(size);
  return bridge.input.data();
}
SANDLOT_EXPORT const uint8_t* output() { return bridge.output.data(); }

// The palette.

SANDLOT_EXPORT int materials() { return material_count; }
SANDLOT_EXPORT int material_at_row(int row) { return id_of(all_materials[row]); }
SANDLOT_EXPORT int material_name(int id) { return give(spec(material_with_id(id)).name); }
SANDLOT_EXPORT int material_category(int id) {
  return give(name_of(spec(material_with_id(id)).category));
}
SANDLOT_EXPORT int material_description(int id) {
  return give(spec(material_with_id(id)).description);
}
SANDLOT_EXPORT int material_colour(int id, int end) {
  return static_cast<int>(spec(material_with_id(id)).colours[end]);
}
SANDLOT_EXPORT bool material_in_palette(int id) { return spec(material_with_id(id)).in_palette; }
SANDLOT_EXPORT int max_radius() { return max_brush_radius; }

// The socket. start() takes 16 bytes of key and then the player's name.

SANDLOT_EXPORT void start(int colour) {
  ClientOptions options;
  Reader reader(bridge.input);
  for (uint64_t& half : options.key) reader.fixed64("the key", half);
  options.profile = {{bridge.input.begin() + 16, bridge.input.end()},
                     static_cast<uint32_t>(colour)};
  bridge.client.emplace(std::move(options), host_now);
}
SANDLOT_EXPORT void opened() {
  bridge.outgoing.clear();
  client().opened();
}
SANDLOT_EXPORT void closed() { client().closed(); }
SANDLOT_EXPORT int receive() { return give(client().receive(bridge.input)); }
SANDLOT_EXPORT int next_outgoing() {
  for (Bytes& message : client().take_outgoing()) bridge.outgoing.push_back(std::move(message));
  if (bridge.outgoing.empty()) return 0;
  bridge.output = std::move(bridge.outgoing.front());
  bridge.outgoing.pop_front();
  return static_cast<int>(bridge.output.size());
}
SANDLOT_EXPORT bool timed_out() { return client().timed_out(); }
SANDLOT_EXPORT int server_build() { return give(client().welcome().build); }

// The player.

SANDLOT_EXPORT bool stroke_to(int x, int y, int material, int radius) {
  return client().stroke_to({x, y}, brush_of(material, radius));
}
SANDLOT_EXPORT void lift() { client().lift(); }
SANDLOT_EXPORT void hover(bool over, int x, int y, int material, int radius) {
  client().hover({over ? std::optional(Point{x, y}) : std::nullopt, brush_of(material, radius)});
}
SANDLOT_EXPORT void clear_world() { client().command(Clear{}); }
SANDLOT_EXPORT void set_paused(bool paused) { client().command(Pause{paused}); }
SANDLOT_EXPORT void single_step() { client().command(SingleStep{}); }
SANDLOT_EXPORT void set_watching(bool watching) { client().set_watching(watching); }

// Each frame. From draw() on, everything needs ready().

SANDLOT_EXPORT int update() { return give(client().update()); }
SANDLOT_EXPORT bool busy() { return client().busy(); }
SANDLOT_EXPORT bool ready() { return client().ready(); }
SANDLOT_EXPORT bool connected() { return client().connected(); }
SANDLOT_EXPORT bool can_draw() { return client().can_draw(); }

// Brings the pixels up to date. Returns null if none changed, or else their left, top, right,
// bottom.
SANDLOT_EXPORT const Rect* draw() {
  if (std::exchange(bridge.pixels_generation, client().generation()) != client().generation()) {
    bridge.pixels.emplace(shown());
    shown().dirty().clear();
    bridge.drawn = {0, 0, shown().size().width, shown().size().height};
  } else if (bridge.pixels) {
    bridge.drawn = bridge.pixels->update(shown());
  }
  return bridge.drawn.empty() ? nullptr : &bridge.drawn;
}
SANDLOT_EXPORT const Pixel* pixels() {
  return bridge.pixels ? bridge.pixels->data().data() : nullptr;
}

SANDLOT_EXPORT int width() { return shown().size().width; }
SANDLOT_EXPORT int height() { return shown().size().height; }
SANDLOT_EXPORT bool paused() { return client().shown().paused(); }
SANDLOT_EXPORT int count(int id) { return shown().count(material_with_id(id)); }
SANDLOT_EXPORT int cell_at(int x, int y) {
  return shown().layout().contains({x, y}) ? id_of(shown().cell(Point{x, y}).material) : -1;
}

SANDLOT_EXPORT double confirmed_tick() {
  return static_cast<double>(client().confirmed().stage().world().tick());
}
SANDLOT_EXPORT int confirmed_hash() { return give(to_hex(client().confirmed().checksum())); }
SANDLOT_EXPORT bool stepped() { return client().feed() == Feed::stepped; }
SANDLOT_EXPORT int lead_ticks() { return static_cast<int>(client().lead_ticks()); }
SANDLOT_EXPORT int round_trip_us() { return static_cast<int>(client().clock().round_trip_us()); }
SANDLOT_EXPORT int tick_us() { return static_cast<int>(client().clock().tick_us()); }
SANDLOT_EXPORT int repairs() { return static_cast<int>(client().counters().repairs); }

// Damages the confirmed world, so that a test can watch it being mended.
SANDLOT_EXPORT void corrupt(int x, int y) {
  World& world = client().confirmed().stage().world();
  if (!world.layout().contains({x, y})) return;
  const bool wall = world.cell(Point{x, y}).material == material::wall;
  world.put(Point{x, y}, {.material = wall ? Material::empty : material::wall});
}

// The other players.

SANDLOT_EXPORT int players() { return static_cast<int>(client().players().size()); }
SANDLOT_EXPORT int player_name(int id) {
  const auto player = client().players().find(static_cast<PlayerId>(id));
  return give(player == client().players().end() ? "" : player->second.profile.name);
}
// A count, then for each cursor over the world: player, colour, x, y, material and radius.
SANDLOT_EXPORT const int32_t* cursors() {
  bridge.cursors.assign(1, 0);
  for (const auto& [id, player] : client().players()) {
    const auto& [at, brush] = player.hover;
    if (!at || id == client().welcome().player) continue;
    bridge.cursors.insert(bridge.cursors.end(),
                          {static_cast<int32_t>(id), static_cast<int32_t>(player.profile.colour),
                           at->x, at->y, id_of(brush.material), brush.radius});
    ++bridge.cursors[0];
  }
  return bridge.cursors.data();
}

}  // namespace sandlot
