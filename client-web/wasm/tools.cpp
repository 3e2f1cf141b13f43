// The player's brush, shapes and clipboard.
#include <cstring>

#include "client-web/wasm/bridge.hpp"
#include "common/brush/clip.hpp"
#include "common/brush/spans.hpp"
#include "common/render/colours.hpp"
#include "common/scene/snapshot.hpp"

namespace sandlot {
namespace {

std::optional<World> clip;

Shape shape_of(int figure, bool outline, Point from, Point to) {
  return {static_cast<Figure>(figure), outline, bridge.brush, within_margin(from),
          within_margin(to)};
}

template <class T>
int give_memory(const std::vector<T>& items) {
  return give(std::span(reinterpret_cast<const uint8_t*>(items.data()), items.size() * sizeof(T)));
}

}  // namespace

SANDLOT_EXPORT int max_radius() { return max_brush_radius; }
SANDLOT_EXPORT void set_brush(int material, int radius, int action, bool square) {
  bridge.brush = {material_with_id(material), radius, static_cast<Action>(action), square};
}
SANDLOT_EXPORT void stroke_to(int x, int y) { client().stroke_to({x, y}, bridge.brush); }
SANDLOT_EXPORT void lift() { client().lift(); }
SANDLOT_EXPORT void hover(bool over, int x, int y) {
  client().hover({over ? std::optional(Point{x, y}) : std::nullopt, bridge.brush});
}
SANDLOT_EXPORT void undo() { client().command(Undo{}); }
SANDLOT_EXPORT void redo() { client().command(Redo{}); }
SANDLOT_EXPORT void clear_world() { client().command(Clear{}); }
SANDLOT_EXPORT void set_paused(bool paused) { client().command(Pause{paused}); }
SANDLOT_EXPORT void single_step() { client().command(SingleStep{}); }

SANDLOT_EXPORT void draw_shape(int figure, bool outline, int x0, int y0, int x1, int y1) {
  client().command(shape_of(figure, outline, {x0, y0}, {x1, y1}));
}
// Gives the y, left and right of each span that it would cover. Needs ready().
SANDLOT_EXPORT int shape_spans(int figure, bool outline, int x0, int y0, int x1, int y1) {
  return give_memory(spans_of(shown(), shape_of(figure, outline, {x0, y0}, {x1, y1})));
}

// Returns whether there was anything there to copy. Needs ready().
SANDLOT_EXPORT bool copy(int left, int top, int right, int bottom) {
  const Rect area = Rect{left, top, right, bottom}.within(shown().size());
  if (area.empty()) return false;
  World copied = clip_of(shown(), area);
  if (copied.is_empty()) return false;
  clip = std::move(copied);
  return true;
}
// Takes RGBA pixels.
SANDLOT_EXPORT void copy_picture(int width, int height) {
  std::vector<Pixel> pixels(bridge.input.size() / sizeof(Pixel));
  std::memcpy(pixels.data(), bridge.input.data(), pixels.size() * sizeof(Pixel));
  clip = clip_of_picture(pixels, {width, height});
}
SANDLOT_EXPORT void mirror_clip() {
  if (clip) clip = mirrored(*clip);
}
SANDLOT_EXPORT void turn_clip() {
  if (clip) clip = turned_clockwise(*clip);
}
SANDLOT_EXPORT int clip_width() { return clip ? clip->size().width : 0; }
SANDLOT_EXPORT int clip_pixels() {
  std::vector<Pixel> pixels;
  for (Point p; clip && p.y < clip->size().height; ++p.y) {
    for (p.x = 0; p.x < clip->size().width; ++p.x) {
      const Cell cell = clip->cell(p);
      pixels.push_back(cell.material == Material::empty ? 0 : cell_colour(cell, sky_colour(0, 1)));
    }
  }
  return give_memory(pixels);
}
SANDLOT_EXPORT void paste(int left, int top) {
  if (!clip || !client().can_draw()) return;
  for (Paste& piece : pastes_of(*clip, {left, top}, shown().size())) {
    client().command(std::move(piece));
  }
}
SANDLOT_EXPORT int save_clip() { return give(clip ? encode_snapshot(*clip) : Bytes{}); }
// Takes what save_clip() gave. Gives what is wrong with it, if anything.
SANDLOT_EXPORT int load_clip() {
  auto read = decode_snapshot(bridge.input);
  if (const auto* error = std::get_if<std::string>(&read)) return give(*error);
  clip = std::move(*std::get_if<World>(&read));
  return 0;
}

}  // namespace sandlot
