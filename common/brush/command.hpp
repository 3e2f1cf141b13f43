// What a command declares about itself. The rest of the program asks the command, but for two
// lists of exceptions: engine/run_rules.cpp names those that a course's run allows, and
// engine/seldom.cpp those that a page can apply before all its code has loaded.
//
// Every command is a struct with:
//   static constexpr CommandTraits traits
//   void apply(const Target&) const
//   friend void transfer(Stream&, Self&)    its bytes, both ways, if it has any fields
//
// One that is a player's work also has:
//   Tools tools() const                     which of them an owner may have barred
//   Rect reach() const                      at least the cells that it may change, or `anywhere`
//   int64_t cost(Size world) const          against the player's rate: the cells, times a weight
//
// engine/commands.hpp lists the commands, and fails to compile if one lacks any of that.
#pragma once

#include "common/brush/canvas.hpp"
#include "common/brush/tools.hpp"
#include "common/state/air.hpp"
#include "common/state/joints.hpp"

namespace sandlot {

// Who may send a command.
enum class Sender : uint8_t {
  anyone,
  presser,     // anyone but a watcher, even while drawing is locked
  drawer,      // whoever may draw
  writer,      // whoever may draw and is not muted
  controller,  // whoever may act on everyone's world at once, which may take a vote
  owner,       // only an owner of the room
  room,        // only the room, which sends it to clients
  journal,     // only the room, which journals it and never sends it
};

// What it does to its player's hold on a brush or a piece.
enum class Hold : uint8_t {
  unchanged,
  begun,       // the brush is down afterwards
  ended,       // among other things
  only_ended,  // and it does nothing else
};

// How it can be undone.
enum class UndoStep : uint8_t {
  none,
  own,          // as a step of its own
  while_held,   // as one step with all else since the brush went down
  continued,    // as part of the last step, if its field `continues` says so
  swept,        // as one step with those whose `to` is the next one's `from`
  of_the_hand,  // as a step, if it has told the Canvas of a shape that it handles
  of_signs,     // as a step, if it has changed any sign
};

// What a client does with it, if the room may or may not have had it when the connection was lost.
enum class IfLost : uint8_t {
  sent_again,    // doing it twice does little harm
  sent_as_lift,  // it must not be done twice, but the brush must not be left pouring
  given_up,
};

// What becomes of it when its author's work is removed.
enum class InRemoval : uint8_t { left_out, kept };

// The feature of the rules without which it does nothing, and is refused.
struct Need {
  bool Features::*feature;
  std::string_view what;  // the start of the refusal, such as "signs need"

  constexpr bool is_met_by(const Features& features) const {
    return feature == nullptr || features.*feature;
  }
};
inline constexpr Need any_rules{nullptr, {}};

struct CommandTraits {
  // It takes every field, so that none can be forgotten.
  constexpr CommandTraits(Sender by, Hold holding, UndoStep step, IfLost lost, InRemoval removal,
                          Need needs)
      : sender(by), hold(holding), undo(step), if_lost(lost), in_removal(removal), need(needs) {}

  static constexpr CommandTraits of_the_room(Sender by, Hold holding = Hold::unchanged) {
    return {by, holding, UndoStep::none, IfLost::given_up, InRemoval::kept, any_rules};
  }

  Sender sender;
  Hold hold;
  UndoStep undo;
  IfLost if_lost;
  InRemoval in_removal;
  Need need;
};

class Simulation;

// What a command is applied to.
struct Target {
  PlayerId player;
  Tick tick;
  Canvas canvas;
  Air& air;
  Pieces& pieces;
  Joints& joints;
  Simulation& simulation;  // for the commands in engine/, which act on more than those
};

inline constexpr Rect anywhere{0, 0, max_world_side, max_world_side};

constexpr int64_t area_of(Size size) { return int64_t{size.width} * size.height; }

}  // namespace sandlot
