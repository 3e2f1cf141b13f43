// One step of a player's undo history: one use of any tool.
#pragma once

#include <array>
#include <functional>
#include <map>

#include "common/brush/paste_piece.hpp"
#include "common/history/cell_list.hpp"
#include "common/state/signs.hpp"

namespace sandlot {

// How the pieces that stored cells are bonded to lay, when those were stored.
using Seatings = std::map<PieceId, Seating>;

// The sign at one place. A blank one stands for none.
struct SignChange {
  Sign before;
  Sign after;
};

struct BondedJoint {
  Joint joint;
  std::array<Bond, 2> bonds{};  // of its ends
};

// What an undo of a step, or once it is undone a redo, does to joints.
struct JointChanges {
  std::vector<JointId> to_take{};
  std::vector<BondedJoint> to_put{};
};

enum class EditKind : uint8_t {
  drawn,    // with a brush, a shape, a paste or a sign
  handled,  // by the hand
  swept,    // by stirring or blowing
  carried,  // over from another world, by the room
  hosed,    // into or out of a character's tank
};

struct Edit {
  Tag tag = 0;
  EditKind kind = EditKind::drawn;
  // What it covered, as that was before. Once it is undone, only what was put back, where it was
  // put.
  CellList covered{};
  CellList removed{};  // by its undo, from the top down
  CellList left{};     // by its undo, in place of mixtures
  // The cells that it changed and did not make, without it and with it. touches.hpp has more.
  CellList before{};
  CellList after{};
  CellList heated{};  // what version 2 of the ledger kept in place of those
  int64_t heat_added = 0;
  Seatings seatings{};
  std::vector<SignChange> signs{};
  JointChanges joints{};
  Rect swept{};
  Point swept_to{};

  // In the order in which they are stored.
  std::array<CellList*, 6> lists() { return {&covered, &removed, &heated, &left, &before, &after}; }
  std::array<const CellList*, 6> lists() const {
    return {&covered, &removed, &heated, &left, &before, &after};
  }
};

// What an undo or a redo has changed, and what it must leave alone.
struct Changes {
  explicit Changes(const World& world, ClosedCells* closed_cells = nullptr)
      : cells(world.layout()), closed(closed_cells) {}

  bool is_closed(Index at) const { return closed != nullptr && closed->contains(at); }
  // Ask this before changing a cell.
  bool allows(Index at) const { return closed == nullptr || !closed->stops(at); }

  Bitmap cells;
  ClosedCells* closed;

  // Null before version 3 of the ledger, which knew of no pieces and could leave a cell no place.
  Pieces* pieces = nullptr;
  // Whether a cell with this tag was drawn before the step that is undone or redone. Null likewise.
  std::function<bool(Tag)> predates_step;
  bool pieces_changed = false;
  bool joints_changed = false;
  bool is_hosed = false;      // whether the step is of that kind
  Seatings of_stored{};       // for the cells that are put back
  Seatings of_taken{};        // for those that are taken out
  std::vector<Sign> signs{};  // that were put up, or if blank taken down
  Rect calmed{};              // where the air and the pools are to be stilled
};

// Writes a cell with its tag, and notes the place in `changed`.
inline void put_tagged(World& world, Index at, const TaggedCell& cell, Changes& changed) {
  world.put(at, cell.cell);
  world.tags().set(at, cell.tag);
  changed.cells.set(at);
}

}  // namespace sandlot
