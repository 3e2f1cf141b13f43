// The world in blocks, as the flow of liquids sees it. Tiles are surveyed only when asked for.
#pragma once

#include <deque>

#include "common/base/blocks.hpp"
#include "common/passes/levelling/flowing_pools.hpp"
#include "common/passes/retired/vector/tile.hpp"
#include "common/state/world.hpp"

namespace sandlot {

class CellTiles {
 public:
  // Forgets every survey. The world must outlive the next call.
  void start(const World& world);

  // A place may be one tile outside the world, where nothing is open.
  CellTile& at(Point place) {
    CellTile* tile = slots_[slot_of(place)].tile;
    return tile != nullptr ? *tile : survey(place);
  }
  // Null if it has not been surveyed.
  const CellTile* find(Point place) const { return slots_[slot_of(place)].tile; }

 private:
  struct Slot {
    CellTile* tile = nullptr;
    bool knows_solids = false;  // in this tick
    // These last from tick to tick.
    TileCells solids{};
    TileCells walled{};
    bool knows_walled = false;  // until a change is found in the solids near it
  };
  static constexpr int margin = 1 + max_pipe_cells / block_side;

  int slot_of(Point place) const { return (place.y + margin) * slots_across_ + place.x + margin; }
  bool is_in_world(Point place) const;
  const TileCells& solids_at(Point place);
  const TileCells& walled_at(Point place);
  CellTile& survey(Point place);

  const World* world_ = nullptr;
  int slots_across_ = 0;
  std::vector<Slot> slots_;
  std::vector<int> used_slots_;
  std::deque<CellTile> tiles_;  // kept from tick to tick for their memory
  size_t used_tiles_ = 0;
};

}  // namespace sandlot
