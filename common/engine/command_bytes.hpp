// The bytes of commands and their parts, which messages and journals have in common.
#pragma once

#include "common/engine/commands.hpp"
#include "common/rules/pack.hpp"
#include "common/state/delta.hpp"

namespace sandlot {

inline constexpr int max_coordinate = max_world_side + stroke_margin;
inline constexpr size_t max_commands_per_tick = 1 << 16;

template <class S>
void transfer(S& s, PlayerId& player) {
  s.integer("the player", player, 0, max_player_id);
}

template <class S>
void transfer(S& s, Point& p) {
  s.integer("x", p.x, -stroke_margin, max_coordinate);
  s.integer("y", p.y, -stroke_margin, max_coordinate);
}

// Whoever applies a brush checks its material: the two ends' tables may differ.
template <class S>
void transfer(S& s, Brush& brush) {
  s.integer("the material", brush.material, 0, max_material_ids - 1);
  s.integer("the radius", brush.radius, 0, max_brush_radius);
  int style = static_cast<int>(brush.action) * 2 + (brush.square ? 1 : 0);
  s.integer("the brush's style", style, 0, 7);
  brush.action = static_cast<Action>(style / 2);
  brush.square = style % 2 == 1;
}

template <class S>
void transfer(S& s, Stroke& stroke) {
  transfer(s, stroke.brush);
  transfer(s, stroke.from);
  transfer(s, stroke.to);
}

template <class S>
void transfer(S& s, Drag& drag) {
  constexpr int longest = max_coordinate + stroke_margin;
  s.integer("dx", drag.by.x, -longest, longest);
  s.integer("dy", drag.by.y, -longest, longest);
}

template <class S>
void transfer(S& s, Pause& pause) {
  transfer_flag(s, "paused", pause.paused);
}

template <class S>
void transfer(S& s, Shape& shape) {
  s.integer("the figure", shape.figure, 0, 3);
  transfer_flag(s, "outline", shape.outline);
  transfer(s, shape.brush);
  transfer(s, shape.from);
  transfer(s, shape.to);
}

template <class S>
void transfer(S& s, Paste& paste) {
  transfer(s, paste.at);
  s.integer("the width", paste.size.width, 1, strip_cells);
  s.integer("the height", paste.size.height, 1, chunk_rows);
  transfer_flag(s, "continues", paste.continues);
  s.blob("the cells", paste.delta, max_chunk_delta_bytes);
}

template <class S, class Sweep>
requires std::is_same_v<Sweep, Stir> || std::is_same_v<Sweep, Blow>
void transfer(S& s, Sweep& sweep) {
  s.integer("the radius", sweep.radius, 0, max_brush_radius);
  transfer(s, sweep.from);
  transfer(s, sweep.to);
}

template <class S>
void transfer(S& s, ChangeClimate& change) {
  change.climate.transfer(s);
}

template <class S>
void transfer(S& s, Handle& handle) {
  s.integer("the handling", handle.handling, 0, static_cast<int>(Handling::motor));
  transfer(s, handle.at);
}

// The id comes with a bit for `falls`, and then one for each number that is not 0.
template <class S>
void transfer(S& s, Correction& correction) {
  PieceMotion& by = correction.by;
  const std::array numbers{&by.at.x, &by.at.y, &by.angle, &by.velocity.x, &by.velocity.y, &by.spin};
  int present = by.falls ? 1 : 0;
  for (size_t i = 0; i < numbers.size(); ++i) present |= int{*numbers[i] != 0} << (i + 1);
  s.integer("the piece", correction.piece, 1, INT32_MAX);
  s.integer("a correction's fields", present, 0, 127);
  by.falls = (present & 1) != 0;
  constexpr int limit = 4 * max_world_side * fine_per_cell;
  for_each_bit(present >> 1, [&](int i) { s.integer("a correction", *numbers[i], -limit, limit); });
}

template <class S>
void transfer(S& s, Knock& knock) {
  s.integer("the piece", knock.piece, 1, INT32_MAX);
  transfer(s, knock.at);
  s.integer("the speed", knock.speed, 0, 4 * max_piece_speed);
}

template <class S>
void transfer(S& s, Steer& steer) {
  transfer_list(s, "the corrections", steer.corrections, max_pieces);
  transfer_list(s, "the knocks", steer.knocks, max_pieces);
}

template <class S>
void transfer(S& s, HeldBrush& held) {
  transfer(s, held.player);
  transfer(s, held.brush);
  transfer(s, held.at);
}

template <class S>
void transfer(S& s, std::string& material_name) {
  s.text("a material's name", material_name, max_material_name_bytes);
}

template <class S>
void transfer(S& s, Patch& patch) {
  s.blob("the cells", patch.delta, max_delta_bytes);
}

template <class S>
void transfer(S& s, ChangeRules& change) {
  s.integer("the version of the rules", change.version, 1, INT32_MAX);
}

template <class S>
void transfer(S& s, ChangeUndo& change) {
  s.integer("the version of undo", change.version, 1, INT32_MAX);
}

template <class S>
void transfer(S& s, Press& command) {
  transfer(s, command.at);
}

template <class S>
void transfer(S& s, Substitution& substitution) {
  transfer(s, substitution.removed);
  transfer(s, substitution.by);
}

template <class S>
void transfer(S& s, ChangePack& change) {
  s.blob("the pack", change.pack, max_pack_bytes);
  transfer_list(s, "the substitutions", change.substitutions, max_pack_materials);
}

template <class S>
void transfer(S& s, PutSign& put) {
  transfer(s, put.sign);
}

template <class S>
void transfer(S& s, Rect& rect) {
  for (int* side : {&rect.left, &rect.top, &rect.right, &rect.bottom})
    s.integer("a side of an area", *side, 0, max_world_side);
}

template <class S>
void transfer(S& s, Fence& fence) {
  transfer_list(s, "the closed areas", fence.closed, max_fence_rects);
}

template <class S>
void transfer(S& s, Replaced& replaced) {
  s.integer("the checkpoint", replaced.checkpoint, 0, max_wire_integer);
  s.integer("the ticks", replaced.ticks, 0, max_wire_integer);
}

// A ruleset's materials, by id.
template <class S>
void transfer_material_names(S& s, std::vector<std::string>& names) {
  transfer_list(s, "the number of materials", names, max_material_ids);
}

}  // namespace sandlot
