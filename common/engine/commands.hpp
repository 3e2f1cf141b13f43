// What a player can do to a room. The world is a pure function of its commands and their ticks.
#pragma once

#include <cstdint>
#include <variant>

#include "common/brush/blow.hpp"
#include "common/brush/brush.hpp"
#include "common/brush/clip.hpp"
#include "common/brush/handle.hpp"
#include "common/brush/press.hpp"
#include "common/brush/stir.hpp"
#include "common/passes/solids/breaking.hpp"
#include "common/passes/solids/reckoning.hpp"
#include "common/state/climate.hpp"
#include "common/state/signs.hpp"

namespace sandlot {

// Paints from `from` to `to`. The brush then stays down at `to`, and pours there on every tick.
struct Stroke {
  Brush brush;
  Point from;
  Point to;
  friend bool operator==(const Stroke&, const Stroke&) = default;
};

// Short for a Stroke that starts where the player's brush is down, with that brush.
struct Drag {
  Point by;
  friend bool operator==(const Drag&, const Drag&) = default;
};

struct Lift {
  friend bool operator==(const Lift&, const Lift&) = default;
};

// A Lift that the server makes for a player who has gone or fallen silent.
struct Drop {
  friend bool operator==(const Drop&, const Drop&) = default;
};

struct Clear {
  friend bool operator==(const Clear&, const Clear&) = default;
};

struct Pause {
  bool paused = true;
  friend bool operator==(const Pause&, const Pause&) = default;
};

// Pauses, and has the world take one step in this tick.
struct SingleStep {
  friend bool operator==(const SingleStep&, const SingleStep&) = default;
};

// Takes back the player's last step. Only the server knows whose each cell is, so to anyone else an
// Undo, a Redo or a Retract is a Lift, and a Patch follows with what it did.
struct Undo {
  friend bool operator==(const Undo&, const Undo&) = default;
};
// Puts back what the last Undo took.
struct Redo {
  friend bool operator==(const Redo&, const Redo&) = default;
};
// Takes back all that one author has made.
struct Retract {
  friend bool operator==(const Retract&, const Retract&) = default;
};

// Cells that the room has changed, as a delta.
struct Patch {
  Bytes delta;
  friend bool operator==(const Patch&, const Patch&) = default;
};

// A Lift that stands in for an input which the room did not allow.
struct Refused {
  friend bool operator==(const Refused&, const Refused&) = default;
};

// Puts the world under another version of the rules. It is journalled and never sent: every id may
// change, so the room's clients join it afresh.
struct ChangeRules {
  int version = 0;
  friend bool operator==(const ChangeRules&, const ChangeRules&) = default;
};

// From here on, undo works as in this version of the ledger. It is journalled and never sent.
struct ChangeUndo {
  int version = 0;
  friend bool operator==(const ChangeUndo&, const ChangeUndo&) = default;
};

// Sets the steady wind, the gravity, whether solids fall, and the speed.
struct ChangeClimate {
  Climate climate;
  friend bool operator==(const ChangeClimate&, const ChangeClimate&) = default;
};

// What the room's mechanics have worked out for the pieces in this tick.
struct Steer {
  std::vector<Correction> corrections;
  std::vector<Knock> knocks;
  friend bool operator==(const Steer&, const Steer&) = default;
};

// What the cells of a material become, when a change of pack takes it away.
struct Substitution {
  std::string removed;
  std::string by;
  friend bool operator==(const Substitution&, const Substitution&) = default;
};

// Gives the world another compiled pack, or with no bytes none. A material that goes, and has no
// substitution, becomes empty. Like ChangeRules, it is journalled and never sent.
struct ChangePack {
  Bytes pack;
  std::vector<Substitution> substitutions;
  friend bool operator==(const ChangePack&, const ChangePack&) = default;
};

// Puts up a sign, in place of any at its cell. A blank one takes that down.
struct PutSign {
  Sign sign;
  friend bool operator==(const PutSign&, const PutSign&) = default;
};

// Says in a journal that its author has replaced the world, with that of the checkpoint which comes
// next. It changes nothing itself, and is never sent.
struct Replaced {
  // The moment that was restored, as so many ticks after a checkpoint. 0 for a world that was
  // loaded.
  int64_t checkpoint = 0;
  int64_t ticks = 0;

  friend bool operator==(const Replaced&, const Replaced&) = default;
};

// Journals hold commands by their place in this list, so new ones go at the end.
using Command =
    std::variant<Stroke, Drag, Lift, Drop, Clear, Pause, SingleStep, Shape, Paste, Undo, Redo,
                 Retract, Patch, Refused, ChangeRules, ChangeUndo, Stir, Blow, ChangeClimate,
                 Handle, Steer, Press, ChangePack, PutSign, Fence, Replaced>;

template <class... Kinds>
constexpr bool is_one_of(const Command& command) {
  return (std::holds_alternative<Kinds>(command) || ...);
}
constexpr bool only_lifts(const Command& command) {
  return is_one_of<Lift, Drop, Refused>(command);
}
// Whether it acts on everyone's world at once, which takes more than the right to draw.
constexpr bool controls_the_room(const Command& command) {
  return is_one_of<Clear, Pause, SingleStep, ChangeClimate>(command);
}
constexpr bool is_the_rooms_own(const Command& command) {
  return is_one_of<Drop, Retract, Patch, Refused, ChangeRules, ChangeUndo, Steer, ChangePack, Fence,
                   Replaced>(command);
}

// Whether it counts as its player's work, which begins a visit and goes in a removal. Their pauses
// stay, since others drew for a world that was standing still.
constexpr bool is_work(const Command& command) {
  return !only_lifts(command) && !is_the_rooms_own(command) &&
         !is_one_of<Pause, SingleStep>(command);
}

// A command's brush, or null if it has none.
template <class MaybeConstCommand>
auto* brush_of(MaybeConstCommand& command) {
  auto* shape = std::get_if<Shape>(&command);
  auto* stroke = std::get_if<Stroke>(&command);
  return stroke != nullptr ? &stroke->brush : (shape != nullptr ? &shape->brush : nullptr);
}

// A brush or a command that was made for another list of materials, in our ids. A patch comes out
// empty, since under other rules its grains have fallen elsewhere.
Brush translated(Brush brush, const MaterialMap& map);
Command translated(Command command, const MaterialMap& map);

// What a ChangeRules or a ChangePack does to the materials of `rules`. Nothing for any other
// command, or for one that this build cannot carry out.
std::optional<MaterialMap> change_of_rules(const Ruleset& rules, const Command& command);

// A brush that is down.
struct HeldBrush {
  PlayerId player{};
  Brush brush;
  Point at;
  friend bool operator==(const HeldBrush&, const HeldBrush&) = default;
};

}  // namespace sandlot
