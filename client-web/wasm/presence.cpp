// The people in the room: their names, cursors, viewports, chat and votes.
#include "client-web/wasm/bridge.hpp"

namespace sandlot {

// Input: the player's name, as text.
SANDLOT_EXPORT void set_profile(int colour) {
  client().rename({input_text(), static_cast<uint32_t>(colour)});
}

// Input: a line of chat, as text. Its id is random, and is a double to hold 48 bits.
SANDLOT_EXPORT void post(double id) { client().post({static_cast<int64_t>(id), input_text()}); }

// Shows everyone a ping at a cell.
SANDLOT_EXPORT void mark(int x, int y) { client().tell(Mark{within_margin({x, y})}); }

// Tells those who follow the player what is on screen, by its centre and size in cells.
SANDLOT_EXPORT void share_viewport(int x, int y, int width, int height) {
  const auto side = [](int cells) { return std::clamp(cells, 1, max_world_side); };
  client().tell(Viewport{within_margin({x, y}), {side(width), side(height)}});
}

// Asks for a player's viewports, or with -1, for nobody's.
SANDLOT_EXPORT void follow(int player) {
  client().tell(Follow{player < 0 ? std::nullopt : std::optional(static_cast<PlayerId>(player))});
}

SANDLOT_EXPORT void vote(int poll, bool yes) { client().tell(Ballot{poll, yes}); }

// What the room has told the player since the last call.
SANDLOT_EXPORT JsonList<News> take_news() {
  return output_json(client().take_news(), client().news_rules());
}

// Changes whenever roster() would give another list.
SANDLOT_EXPORT int roster_revision() { return client().roster_revision(); }

SANDLOT_EXPORT JsonList<PlayerInfo> roster() {
  std::vector<PlayerInfo> list;
  for (const auto& [id, player] : client().players()) {
    list.push_back({id, player.profile, id == client().welcome().player});
  }
  return output_json(list);
}

// The cursors of the other players who are pointing at the world.
SANDLOT_EXPORT PackedList<Cursor> cursors() {
  std::vector<Cursor> list;
  for (const auto& [id, player] : client().players()) {
    const auto& [at, brush] = player.hover;
    if (!at || id == client().welcome().player) continue;
    list.push_back(
        {static_cast<int32_t>(id), at->x, at->y, id_of(brush.material), brush.radius,
         static_cast<int32_t>(brush.action), brush.square ? 1 : 0,
         client().ready() && client().confirmed().simulation().held_brush_of(id) ? 1 : 0});
  }
  return output_packed(list);
}

}  // namespace sandlot
