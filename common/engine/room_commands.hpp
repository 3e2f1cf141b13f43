// The commands that a room makes of itself, apart from those that stand in for a player's.
#pragma once

#include "common/brush/brush.hpp"
#include "common/passes/solids/breaking.hpp"
#include "common/passes/solids/dead_reckoning.hpp"
#include "common/rules/pack.hpp"

namespace sandlot {

// The id comes with a bit for `falls`, and then one for each number that is not 0.
template <class Stream>
void transfer(Stream& s, Correction& correction) {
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

template <class Stream>
void transfer(Stream& s, Knock& knock) {
  s.integer("the piece", knock.piece, 1, INT32_MAX);
  transfer(s, knock.at);
  s.integer("the speed", knock.speed, 0, max_knock_speed);
}

// Each cell is its step from the last.
template <class Stream>
void transfer(Stream& s, Fracture& fracture) {
  s.integer("the piece", fracture.piece, 1, INT32_MAX);
  for (int* along : {&fracture.velocity.x, &fracture.velocity.y})
    s.integer("the speed", *along, -max_piece_speed, max_piece_speed);
  size_t count = fracture.cells.size();
  s.integer("the number of cells", count, 0, max_fracture_cells);
  fracture.cells.resize(count);
  Point last;
  for (Point& cell : fracture.cells) {
    Point step = cell - last;
    for (int* along : {&step.x, &step.y})
      s.integer("a cell", *along, -max_world_side, max_world_side);
    last = cell = last + step;
  }
}

// A joint has been overloaded.
struct Snap {
  PieceId piece = 0;  // at one of its ends
  JointId joint = 0;

  template <class Stream>
  friend void transfer(Stream& s, Snap& snap) {
    s.integer("the piece", snap.piece, 1, INT32_MAX);
    s.integer("the joint", snap.joint, 1, INT32_MAX);
  }
  friend bool operator==(const Snap&, const Snap&) = default;
};

// What the room's mechanics have worked out for the pieces in this tick.
struct Steer {
  std::vector<Correction> corrections;
  std::vector<Knock> knocks;
  std::vector<Fracture> fractures{};
  std::vector<Snap> snaps{};

  static constexpr auto traits = CommandTraits::of_the_room(Sender::room);
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Steer& steer) {
    transfer_list(s, "the corrections", steer.corrections, max_pieces);
    // The number of knocks has so much added to it if the last two lists follow.
    constexpr size_t more = max_pieces + 1;
    size_t count =
        steer.knocks.size() + (steer.fractures.empty() && steer.snaps.empty() ? 0 : more);
    s.integer("the knocks", count, 0, more + max_pieces);
    steer.knocks.resize(count % more);
    for (Knock& knock : steer.knocks) transfer(s, knock);
    if (count < more) return;
    transfer_list(s, "the fractures", steer.fractures, max_pieces);
    transfer_list(s, "the snaps", steer.snaps, max_joints);
  }
  friend bool operator==(const Steer&, const Steer&) = default;
};

template <class Stream>
void transfer(Stream& s, Rect& rect) {
  for (int* side : {&rect.left, &rect.top, &rect.right, &rect.bottom})
    s.integer("a side of an area", *side, 0, max_world_side);
}

// Keeps a player's commands and brush out of these cells for the rest of the tick.
struct Fence {
  // As many as the edges of a room's areas can cut the world into.
  static constexpr size_t max_rects = 1 << 14;

  std::vector<Rect> closed;

  static constexpr auto traits = CommandTraits::of_the_room(Sender::room);
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Fence& fence) {
    transfer_list(s, "the closed areas", fence.closed, max_rects);
  }
  friend bool operator==(const Fence&, const Fence&) = default;
};

// Puts the world, with any pack that it has, under another version of the rules. Every id may
// change, so the room's clients join it afresh.
struct ChangeRules {
  int version = 0;

  static constexpr auto traits = CommandTraits::of_the_room(Sender::journal);
  // What it does to the materials of `rules`, or nothing if this build cannot carry it out.
  std::optional<MaterialMap> map_from(const Ruleset& rules) const;
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, ChangeRules& change) {
    s.integer("the version of the rules", change.version, 1, INT32_MAX);
  }
  friend bool operator==(const ChangeRules&, const ChangeRules&) = default;
};

// What the cells of a material become, when a change of pack takes it away.
struct Substitution {
  std::string removed;
  std::string by;

  template <class Stream>
  friend void transfer(Stream& s, Substitution& substitution) {
    s.text("a material's name", substitution.removed, max_material_name_bytes);
    s.text("a material's name", substitution.by, max_material_name_bytes);
  }
  friend bool operator==(const Substitution&, const Substitution&) = default;
};

// Gives the world another compiled pack, or with no bytes none. A material that goes, and has no
// substitution, becomes empty.
struct ChangePack {
  Bytes pack;
  std::vector<Substitution> substitutions;

  static constexpr auto traits = CommandTraits::of_the_room(Sender::journal);
  // As for a ChangeRules.
  std::optional<MaterialMap> map_from(const Ruleset& rules) const;
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, ChangePack& change) {
    s.blob("the pack", change.pack, max_pack_bytes);
    transfer_list(s, "the substitutions", change.substitutions, max_pack_materials);
  }
  friend bool operator==(const ChangePack&, const ChangePack&) = default;
};

// Says that its author has replaced the world, with that of the checkpoint which comes next.
struct Replaced {
  // The moment that was restored, as so many ticks after a checkpoint. 0 for a world that was
  // loaded.
  int64_t checkpoint = 0;
  int64_t ticks = 0;

  static constexpr auto traits = CommandTraits::of_the_room(Sender::journal);
  static void apply(const Target& /*target*/) {}

  template <class Stream>
  friend void transfer(Stream& s, Replaced& replaced) {
    transfer_count(s, "the checkpoint", replaced.checkpoint);
    transfer_count(s, "the ticks", replaced.ticks);
  }
  friend bool operator==(const Replaced&, const Replaced&) = default;
};

}  // namespace sandlot
