// One step of a player's undo history: a stroke, a shape or a paste.
#pragma once

#include <array>

#include "common/history/cell_list.hpp"

namespace sandlot {

struct Edit {
  Tag tag = 0;
  // What it covered, and what it heated or cooled, as that was before. Once it is undone, these
  // hold only what was put back, where it was put.
  CellList covered{};
  CellList heated{};
  int64_t heat_added = 0;
  CellList removed{};  // by its undo, from the top down
  CellList left{};     // by its undo, in place of mixtures

  std::array<CellList*, 4> lists() { return {&covered, &removed, &heated, &left}; }
  std::array<const CellList*, 4> lists() const { return {&covered, &removed, &heated, &left}; }
};

// The cells that an undo or a redo has changed, and those that it must leave alone.
struct Changes {
  explicit Changes(const World& world, ClosedCells* closed_cells = nullptr)
      : cells(world.layout()), closed(closed_cells) {}

  bool is_closed(Index at) const { return closed != nullptr && closed->contains(at); }
  // Ask this before changing a cell.
  bool allows(Index at) const { return closed == nullptr || !closed->stops(at); }

  Bitmap cells;
  ClosedCells* closed;
};

// Writes a cell with its tag, and notes the place in `changed`.
inline void put_tagged(World& world, Index at, const TaggedCell& cell, Changes& changed) {
  world.put(at, cell.cell);
  world.tags().set(at, cell.tag);
  changed.cells.set(at);
}

}  // namespace sandlot
