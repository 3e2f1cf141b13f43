// The world that is on screen, as pixels that the page reads where they lie.
#include <cmath>

#include "client-web/wasm/bridge.hpp"
#include "common/render/air_picture.hpp"
#include "common/render/rendering.hpp"
#include "common/render/stress_picture.hpp"

namespace sandlot {
namespace {

std::optional<Rendering> picture;
Sounds sounds;
AirPicture air_picture;
StressPicture stress_picture;
View chosen_view = View::normal;
int drawn_generation = 0;
RulesId drawn_rules = 0;  // a moment of the past may change its rules as it plays
Framing framing;
Tick drawn_tick = 0;
double unspent_ticks = 0;

// Every export that calls this needs an earlier draw().
const Rendering& drawn() { return *picture; }  // NOLINT: the page draws before it reads

// How far the haze should move. In the room it follows the clock, since smoke goes on drifting in a
// world that has come to rest. In the past it follows the ticks that are played.
int ticks_to_draw(double elapsed_ms) {
  const Tick played = shown().tick() - std::exchange(drawn_tick, shown().tick());
  unspent_ticks += elapsed_ms * ticks_per_second / 1000 * shown().climate().speed / normal_speed;
  const int on_the_clock = static_cast<int>(std::rint(unspent_ticks));
  unspent_ticks -= on_the_clock;
  return bridge.playback && played > 0 ? static_cast<int>(std::min<Tick>(played, ticks_per_second))
                                       : on_the_clock;
}

}  // namespace

SANDLOT_EXPORT void set_view(View view) {
  chosen_view = view;
  client().set_watching_air(view == View::air);
}

// Whether what is on screen needs code from extra.wasm, which the page has yet to load. Until then
// gases are drawn as cells, and the views of air and stress as the flat one.
SANDLOT_EXPORT bool lacks_extra() {
  if (bridge.has_extra || !is_showing()) return false;
  return client().lacks_passes() || !shown().course().plan.goals.empty() ||
         chosen_view >= View::air || (chosen_view == View::normal && has_gas(shown_world()));
}

// At night, the cell that a lantern is held over. There is none if `x` is negative.
SANDLOT_EXPORT void hold_lantern(int x, int y) {
  framing.lantern = x < 0 ? std::nullopt : std::optional(Point{x, y});
}

// Brings the pixels of an area up to date, and a share of the rest. Returns one rectangle that
// holds those that changed, or none. Needs has_picture().
SANDLOT_EXPORT PackedList<Rect> draw(int left, int top, int right, int bottom, double elapsed_ms,
                                     int most_nodes, bool has_flashes) {
  const World& world = shown_world();
  const int generation = client().generation() + bridge.playback_generation;
  framing.has_haze = bridge.has_extra;
  const View view = chosen_view >= View::air && !bridge.has_extra ? View::flat : chosen_view;
  if (!picture) picture.emplace(shown(), view);
  const bool is_another_world = std::exchange(drawn_generation, generation) != generation;
  const bool has_other_rules = std::exchange(drawn_rules, world.rules().id()) != world.rules().id();
  if (is_another_world || has_other_rules || view != picture->cells().view()) {
    picture->follow(shown(), view);
    if (is_another_world) picture->clear_haze();
    air_picture = {};
    stress_picture = {};
  }
  framing.is_paused =
      bridge.playback ? shown().tick() == drawn_tick || shown().paused() : shown().paused();
  framing.ticks = ticks_to_draw(elapsed_ms);
  framing.view = Rect{left, top, right, bottom};
  framing.most_nodes = most_nodes;
  framing.has_flashes = has_flashes;
  framing.cast = bridge.playback ? nullptr : &bridge.filmed;
  Rect changed = picture->update(shown(), framing);
  const Pixels& cells = picture->cells();
  if (cells.layer().touched.any())
    sounds.listen(cells.sounds(), cells.fireballs(), shown().pieces());
  if (view == View::air) changed = air_picture.update(world, shown_air(), cells, changed);
  if (view == View::stress) changed = stress_picture.update(shown(), cells, changed);
  if (changed.empty()) return {0};
  return output_packed<Rect>({changed});
}

// Whether another draw() would change the picture, even if the world stood still.
SANDLOT_EXPORT bool has_more_to_draw() {
  return shown().cells().changes().dirty().any() || drawn().is_moving();
}

SANDLOT_EXPORT int pixels_width() { return drawn().size().width; }
SANDLOT_EXPORT int pixels_height() { return drawn().size().height; }

// RGBA, one pixel for each cell.
SANDLOT_EXPORT const Pixel* colour_pixels() {
  if (!stress_picture.data().empty()) return stress_picture.data().data();
  return (air_picture.data().empty() ? drawn().data() : air_picture.data()).data();
}

// The colour of a pressure in the air view, with red in the low byte.
SANDLOT_EXPORT int colour_of_pressure(double atmospheres) {
  return static_cast<int>(pressure_colour(static_cast<int>(atmospheres * atmosphere)) & 0xffffff);
}

// The same for a share of the stress that breaks things.
SANDLOT_EXPORT int colour_of_stress(double share) {
  return static_cast<int>(stress_colour(static_cast<int>(share * breaking_stress)) & 0xffffff);
}

// The same for a temperature in the heat view.
SANDLOT_EXPORT int colour_of_heat(int celsius) {
  return static_cast<int>(heat_colour({client().rules().named().wall, {}, from_celsius(celsius)}) &
                          0xffffff);
}

// One byte for each cell, which tells the shaders its matter and its glow.
SANDLOT_EXPORT const Finish* finish_pixels() { return drawn().cells().layer().finishes.data(); }

// What there has been to hear since the last call.
SANDLOT_EXPORT PackedList<Sound> take_sounds() { return output_packed(sounds.take()); }

}  // namespace sandlot
