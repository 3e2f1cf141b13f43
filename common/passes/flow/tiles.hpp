// The world in blocks, as the flow of liquids sees it. Tiles are surveyed only when asked for.
#pragma once

#include <deque>

#include "common/base/blocks.hpp"
#include "common/passes/levelling/flowing_pools.hpp"
#include "common/passes/vector/tile.hpp"
#include "common/state/world.hpp"

namespace sandlot {

// The first cell of a block that is in `cells`, of which it must have one.
inline Index first_in_block(const Tile& tile, const TileCells& cells, int block, int stride) {
  int y = 0;
  while (nibble(cells[y], block) == 0) ++y;
  return tile.corner(block) + y * stride +
         std::countr_zero(static_cast<unsigned>(nibble(cells[y], block)));
}

class Tiles {
 public:
  // Forgets every survey. The world must outlive the next call.
  void start(const World& world);

  // A place may be one tile outside the world, where nothing is open.
  Tile& at(Point place) {
    Tile* tile = slots_[slot_of(place)].tile;
    return tile != nullptr ? *tile : survey(place);
  }
  // Null if it has not been surveyed.
  const Tile* find(Point place) const { return slots_[slot_of(place)].tile; }

 private:
  struct Slot {
    Tile* tile = nullptr;
    bool knows_solids = false;
    TileCells solids{};
  };
  static constexpr int margin = 1 + max_pipe_cells / block_side;

  int slot_of(Point place) const { return (place.y + margin) * slots_across_ + place.x + margin; }
  bool is_in_world(Point place) const;
  const TileCells& solids_at(Point place);
  TileCells walled_at(Point place);
  Tile& survey(Point place);

  const World* world_ = nullptr;
  int slots_across_ = 0;
  std::vector<Slot> slots_;
  std::vector<int> used_slots_;
  std::deque<Tile> tiles_;  // kept from tick to tick for their memory
  size_t used_tiles_ = 0;
};

}  // namespace sandlot
