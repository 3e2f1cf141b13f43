// The commands that take work back. Only the server knows whose each cell is, so to anyone else an
// Undo, a Redo, a Cancel or a Retract is a Lift, and a Patch and a PatchParts follow with what it
// did. TaggedSimulation does the server's part.
#pragma once

#include "common/engine/room_commands.hpp"
#include "common/state/delta.hpp"
#include "common/state/signs.hpp"

namespace sandlot {

// Takes back the player's last step.
struct Undo {
  static constexpr CommandTraits traits{Sender::drawer,       Hold::ended,         UndoStep::none,
                                        IfLost::sent_as_lift, InRemoval::left_out, any_rules};
  static Tools tools() { return {}; }
  static Rect reach() { return anywhere; }
  static int64_t cost(Size world) { return area_of(world) / 4; }
  static void apply(const Target& /*target*/) {}
  friend bool operator==(const Undo&, const Undo&) = default;
};

// Puts back what the last Undo took.
struct Redo {
  static constexpr CommandTraits traits{Sender::drawer,       Hold::ended,         UndoStep::none,
                                        IfLost::sent_as_lift, InRemoval::left_out, any_rules};
  static Tools tools() { return {}; }
  static Rect reach() { return anywhere; }
  static int64_t cost(Size world) { return area_of(world) / 4; }
  static void apply(const Target& /*target*/) {}
  friend bool operator==(const Redo&, const Redo&) = default;
};

// Takes back the step that the player is in the middle of, as if it had never begun: it cannot be
// redone, and what could be redone before it can be again.
struct Cancel {
  static constexpr CommandTraits traits = Undo::traits;
  static Tools tools() { return {}; }
  static Rect reach() { return anywhere; }
  static int64_t cost(Size world) { return Undo::cost(world); }
  static void apply(const Target& /*target*/) {}
  friend bool operator==(const Cancel&, const Cancel&) = default;
};

// Takes back all that one author has made.
struct Retract {
  static constexpr auto traits = CommandTraits::of_the_room(Sender::room, Hold::ended);
  static void apply(const Target& /*target*/) {}
  friend bool operator==(const Retract&, const Retract&) = default;
};

// Cells that the room has changed, as a delta.
struct Patch {
  Bytes delta;

  static constexpr auto traits = CommandTraits::of_the_room(Sender::room);
  // A bad one changes nothing, and the next checksum shows it.
  void apply(const Target& target) const { (void)apply_delta(target.canvas.world(), delta); }

  template <class Stream>
  friend void transfer(Stream& s, Patch& patch) {
    s.blob("the cells", patch.delta, max_delta_bytes);
  }
  friend bool operator==(const Patch&, const Patch&) = default;
};

// What the room has changed besides cells.
struct PatchParts {
  Bytes pieces{};             // all of them, as they are saved; none if they are as they were
  Bytes joints{};             // likewise
  Bytes characters{};         // likewise
  std::vector<Sign> signs{};  // to be put up in turn
  Rect calmed{};              // where the air and the pools are stilled

  static constexpr auto traits = CommandTraits::of_the_room(Sender::room);
  // A bad one may leave no pieces, and the next checksum shows it.
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, PatchParts& patch) {
    s.blob("the pieces", patch.pieces, max_delta_bytes);
    s.blob("the joints", patch.joints, max_delta_bytes);
    s.blob("the characters", patch.characters, max_delta_bytes);
    transfer_list(s, "the number of signs", patch.signs, 2 * max_signs);
    transfer(s, patch.calmed);
  }
  friend bool operator==(const PatchParts&, const PatchParts&) = default;
};

// Stills the air and the pools in an area. Returns whether any of that was moving.
bool calm(Simulation& simulation, Rect area);

// From here on, undo works as in this version of the ledger.
struct ChangeUndo {
  int version = 0;

  static constexpr auto traits = CommandTraits::of_the_room(Sender::journal);
  static void apply(const Target& /*target*/) {}

  template <class Stream>
  friend void transfer(Stream& s, ChangeUndo& change) {
    s.integer("the version of undo", change.version, 1, INT32_MAX);
  }
  friend bool operator==(const ChangeUndo&, const ChangeUndo&) = default;
};

}  // namespace sandlot
