// The player's brush, and the commands that change the room's world.
#include "client-web/wasm/bridge.hpp"

namespace sandlot {
namespace {

Brush chosen_brush;

Shape shape_of(Figure figure, bool outline, Point from, Point to) {
  return {figure, outline, chosen_brush, within_margin(from), within_margin(to)};
}

}  // namespace

// Chooses the brush for the strokes, hovers and shapes that follow.
SANDLOT_EXPORT void set_brush(int material_id, int radius, Action action, bool square) {
  chosen_brush = {material_with_id(material_id), radius, action, square};
}

// Puts the brush down at a cell, or drags it there if it is down already. Returns false if drawing
// must wait, or is not allowed.
SANDLOT_EXPORT bool stroke_to(int x, int y) { return client().stroke_to({x, y}, chosen_brush); }
SANDLOT_EXPORT void lift() { client().lift(); }

// Stirs from one cell to another, as widely as the brush.
SANDLOT_EXPORT void stir_between(int from_x, int from_y, int to_x, int to_y) {
  client().command(Stir{std::clamp(chosen_brush.radius, min_stir_radius, max_brush_radius),
                        within_margin({from_x, from_y}), within_margin({to_x, to_y})});
}

// Blows from one cell to another, as widely as the brush.
SANDLOT_EXPORT void blow_between(int from_x, int from_y, int to_x, int to_y) {
  client().command(Blow{std::clamp(chosen_brush.radius, min_blow_radius, max_brush_radius),
                        within_margin({from_x, from_y}), within_margin({to_x, to_y})});
}

// Presses the button or the toggle at a cell. Returns false if the player may not.
SANDLOT_EXPORT bool press_at(int x, int y) {
  return client().command(Press{within_margin({x, y})});
}

// Puts up a sign, or with no text and no instrument takes one down. Input: its text. Returns false
// if the player may not.
SANDLOT_EXPORT bool put_sign(int x, int y, SignKind kind) {
  const bool inside = client().ready() && client().shown().world().layout().contains({x, y});
  return inside && client().command(PutSign{{{x, y}, kind, input_text()}});
}

SANDLOT_EXPORT void move_sign(int from_x, int from_y, int to_x, int to_y) {
  client().command(MoveSign{within_margin({from_x, from_y}), within_margin({to_x, to_y})});
}

// What is drawn from now on is a draft: it shows, but the room does not hear of it yet.
SANDLOT_EXPORT void begin_draft() { client().begin_draft(); }
SANDLOT_EXPORT void send_draft() { client().send_draft(); }
SANDLOT_EXPORT void discard_draft() { client().discard_draft(); }

// Shows the other players where the brush is.
SANDLOT_EXPORT void hover(bool over_world, int x, int y) {
  client().hover({over_world ? std::optional(Point{x, y}) : std::nullopt, chosen_brush});
}

SANDLOT_EXPORT void draw_shape(Figure figure, bool outline, int x0, int y0, int x1, int y1,
                               bool loose) {
  const Shape shape = shape_of(figure, outline, {x0, y0}, {x1, y1});
  client().command(loose ? Command(LooseShape{shape}) : Command(shape));
}

// The cells that draw_shape() would paint. Needs ready().
SANDLOT_EXPORT PackedList<Span> shape_spans(Figure figure, bool outline, int x0, int y0, int x1,
                                            int y1) {
  if (!client().can_draw() || !client().may_use(chosen_brush.material)) return {0};
  const Shape shape = shape_of(figure, outline, {x0, y0}, {x1, y1});
  if (!client().restrictions().objection_to(shape).empty()) return {0};
  const Canvas canvas(shown().world(), nullptr, shown().fences().of(client().welcome().player));
  return output_packed(spans_painted_by(canvas, shape, shown().tick()));
}

SANDLOT_EXPORT void undo() { client().command(Undo{}); }
SANDLOT_EXPORT void redo() { client().command(Redo{}); }
SANDLOT_EXPORT void cancel_step() { client().command(Cancel{}); }
SANDLOT_EXPORT void clear_world() { client().command(Clear{}); }
SANDLOT_EXPORT void set_paused(bool paused) { client().command(Pause{paused}); }
// `switches` is as Climate::switches() gives it.
SANDLOT_EXPORT void set_climate(int wind, int gravity, int speed, int switches, Hour hour) {
  ChangeClimate change{{.wind = wind, .gravity = gravity, .speed = speed, .hour = hour}};
  change.climate.set_switches(switches);
  client().command(change);
}
SANDLOT_EXPORT void single_step() { client().command(SingleStep{}); }

}  // namespace sandlot
