// The world that is on screen, as pixels that the page reads where they lie.
#include "common/render/pixels.hpp"
#include "client-web/wasm/bridge.hpp"
#include "common/render/air_picture.hpp"
#include "common/render/stress_picture.hpp"

namespace sandlot {
namespace {

std::optional<Pixels> picture;
AirPicture air_picture;
StressPicture stress_picture;
View chosen_view = View::normal;
int drawn_generation = 0;
RulesId drawn_rules = 0;  // a moment of the past may change its rules as it plays

// Every export that calls this needs an earlier draw().
const Pixels& drawn() { return *picture; }  // NOLINT: the page draws before it reads

}  // namespace

SANDLOT_EXPORT void set_view(View view) {
  chosen_view = view;
  client().set_watching_air(view == View::air);
  drawn_generation = 0;
}

// Brings the pixels of an area up to date, and a share of the rest. Returns one rectangle that
// holds those that changed, or none. Needs has_picture().
SANDLOT_EXPORT PackedList<Rect> draw(int left, int top, int right, int bottom, bool with_streaks) {
  World& world = shown_world();
  const int generation = client().generation() + bridge.playback_generation;
  Bitmap& dirty = shown().cells().changes().dirty();
  if (!picture || drawn_generation != generation || drawn_rules != world.rules().id()) {
    drawn_generation = generation;
    drawn_rules = world.rules().id();
    picture.emplace(world, chosen_view, dirty);
    air_picture = {};
    stress_picture = {};
  }
  Rect changed = picture->update(world, dirty, with_streaks ? &shown().flow() : nullptr,
                                 Rect{left, top, right, bottom}, shown().joints().all());
  if (chosen_view == View::air) changed = air_picture.update(world, shown_air(), drawn(), changed);
  if (chosen_view == View::stress) changed = stress_picture.update(shown(), drawn(), changed);
  if (changed.empty()) return {0};
  return output_packed<Rect>({changed});
}

// Whether the last draw() left cells for a later one.
SANDLOT_EXPORT bool has_undrawn_cells() { return shown().cells().changes().dirty().any(); }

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

// One byte for each cell, which tells the shaders its phase and its glow.
SANDLOT_EXPORT const Finish* finish_pixels() { return drawn().finishes().data(); }

// RGBA, one pixel for each block of cells. Null while nothing glows.
SANDLOT_EXPORT const Pixel* light_pixels() {
  return drawn().light().any() ? drawn().light().picture().data() : nullptr;
}

// One item: how many cells were on the move at the last draw().
SANDLOT_EXPORT PackedList<MotionCounts> motion_counts() {
  return output_packed<MotionCounts>({drawn().motion()});
}

}  // namespace sandlot
