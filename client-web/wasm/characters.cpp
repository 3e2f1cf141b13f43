// The characters in the room, and working the player's own. All of it is in extra.wasm.
#include "client-web/wasm/bridge.hpp"
#include "common/render/sprites.hpp"
#include "common/sync/cast.hpp"

namespace sandlot {
namespace {

Cast room_cast;

}  // namespace

// Brings the characters up to the present, and gives them. Call it once for each frame.
SANDLOT_EXPORT PackedList<Sprite> update_characters(bool are_filmed) {
  bridge.filmed.clear();
  if (!client().ready()) return {0};
  room_cast.update(client());
  std::vector<Sprite> sprites;
  for (const Actor& actor : room_cast.actors()) {
    const Character& character = actor.character;
    if (are_filmed) bridge.filmed.all().emplace_back(character).at = actor.drawn_at();
    sprites.push_back({static_cast<int32_t>(character.player), actor.drawn_at().x,
                       actor.drawn_at().y, look_of(character),
                       static_cast<int32_t>(character.colour)});
  }
  return output_packed(sprites);
}

// One item as of the last update, or none if the player has no character.
SANDLOT_EXPORT PackedList<Vitals> own_character() {
  const Actor* own = room_cast.of(client().welcome().player);
  if (own == nullptr) return {0};
  const Character& c = own->character;
  const auto percent = [](int part, int whole) { return (100 * part + whole - 1) / whole; };
  return output_packed<Vitals>(
      {{c.feet().x, c.feet().y, c.faces_left ? -1 : 1, percent(c.health, full_health),
        percent(c.breath, full_breath), percent(c.load_cells, tank_cells), id_of(c.load),
        room_cast.corrections().count, room_cast.corrections().furthest_cells}});
}

// RGBA.
SANDLOT_EXPORT Binary character_pixels(int look, int colour) {
  return output_binary<Pixel>(sprite_for(look, static_cast<uint32_t>(colour)));
}

// Returns false if the player may not.
SANDLOT_EXPORT bool spawn_character(int x, int y, int colour) {
  return client().command(Spawn{within_margin({x, y}), static_cast<uint32_t>(colour)});
}

SANDLOT_EXPORT void remove_character() { client().command(Leave{}); }

SANDLOT_EXPORT void steer_character(bool left, bool right, bool up, bool down) {
  client().hold_buttons((left ? go_left : 0) | (right ? go_right : 0) | (up ? go_up : 0) |
                        (down ? go_down : 0));
}

// The aim is in cells from its chest. Returns false if the player may not.
SANDLOT_EXPORT bool wield_character(Wielding use, int aim_x, int aim_y, bool continues) {
  const int longest = std::max({std::abs(aim_x), std::abs(aim_y), max_aim_cells});
  const Point aim{aim_x * max_aim_cells / longest, aim_y * max_aim_cells / longest};
  return client().command(Wield{use, aim, continues});
}

}  // namespace sandlot
