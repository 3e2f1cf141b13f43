// What can be done to a room. The world is a pure function of its commands and their ticks.
// brush/command.hpp says what each must declare.
#pragma once

#include <variant>

#include "common/brush/blow.hpp"
#include "common/brush/clip.hpp"
#include "common/brush/handle.hpp"
#include "common/brush/join.hpp"
#include "common/brush/loose_shape.hpp"
#include "common/brush/paste_piece.hpp"
#include "common/brush/press.hpp"
#include "common/brush/stir.hpp"
#include "common/engine/character_commands.hpp"
#include "common/engine/control_commands.hpp"
#include "common/engine/course_commands.hpp"
#include "common/engine/room_commands.hpp"
#include "common/engine/sign_command.hpp"
#include "common/engine/stroke_commands.hpp"
#include "common/engine/undo_commands.hpp"

namespace sandlot {

// Journals hold commands by their place in this list, so new ones go at the end.
using Command =
    std::variant<Stroke, Drag, Lift, Drop, Clear, Pause, SingleStep, Shape, Paste, Undo, Redo,
                 Retract, Patch, Refused, ChangeRules, ChangeUndo, Stir, Blow, ChangeClimate,
                 Handle, Steer, Press, ChangePack, PutSign, Fence, Replaced, PastePiece, LooseShape,
                 MoveSign, Cancel, PatchParts, Join, Drive, Spawn, Move, Wield, Leave, Dismiss,
                 MarkCourse, Restart, EndRun>;

inline constexpr size_t max_commands_per_tick = 1 << 16;

const CommandTraits& traits_of(const Command& command);

// What a player's work declares. Any other command has no tool, no reach and no cost.
Tools tools_of(const Command& command);
Rect reach_of(const Command& command);
int64_t cost_of(const Command& command, Size world);

// For code that is about one command in particular. What holds for a kind of command is a trait.
template <class Kind>
constexpr bool is(const Command& command) {
  return std::holds_alternative<Kind>(command);
}

inline bool only_lifts(const Command& command) {
  return traits_of(command).hold == Hold::only_ended;
}
inline bool ends_hold(const Command& command) { return traits_of(command).hold >= Hold::ended; }
inline bool controls_the_room(const Command& command) {
  return traits_of(command).sender == Sender::controller;
}
inline bool is_the_rooms_own(const Command& command) {
  return traits_of(command).sender >= Sender::room;
}
// Whether it counts as its player's work, which begins a visit and goes in a removal.
inline bool is_work(const Command& command) {
  return traits_of(command).in_removal == InRemoval::left_out;
}
// Whether it is a later part of the command before it, and lands or is refused with that.
bool continues_the_last(const Command& command);

// A command's field `brush`, or null if it has none.
Brush* brush_of(Command& command);
const Brush* brush_of(const Command& command);

// A brush or a command that was made for another list of materials, in our ids. A patch comes out
// empty, since under other rules its grains have fallen elsewhere.
Brush translated(Brush brush, const MaterialMap& map);
Command translated(Command command, const MaterialMap& map);

// What a command does to the materials of `rules`. Nothing for one that leaves the rules alone.
std::optional<MaterialMap> change_of_rules(const Ruleset& rules, const Command& command);

template <class Stream>
void transfer(Stream& s, std::string& material_name) {
  s.text("a material's name", material_name, max_material_name_bytes);
}

// A ruleset's materials, by id.
template <class Stream>
void transfer_material_names(Stream& s, std::vector<std::string>& names) {
  transfer_list(s, "the number of materials", names, max_material_ids);
}

}  // namespace sandlot
