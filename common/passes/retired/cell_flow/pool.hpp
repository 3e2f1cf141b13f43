// A pool is full blocks that are joined by their faces. Its fringe is the blocks around those,
// where its surface lies.
#pragma once

#include "common/passes/levelling/air_spaces.hpp"
#include "common/passes/levelling/flowing_pools.hpp"
#include "common/passes/retired/cell_flow/tiles.hpp"

namespace sandlot {

class CellPool {
 public:
  // Becomes the pool that has one of `tile`'s full blocks, and marks its blocks in their tiles.
  void trace(CellTiles& tiles, CellTile& tile, int block);
  // Finds its fringe and its surface. Trapped air is no part of either: it acts as a wall.
  void find_surface(const World& world, CellTiles& tiles, AirSpaces& air);
  // Takes its marks off the tiles, all but `traced`.
  void forget();

  // Those with any of its blocks, or of its fringe.
  std::span<CellTile* const> tiles() const { return tiles_; }
  // Too little liquid is only spray, and grains alone do not flow.
  bool is_large() const;
  bool is_fast() const;
  bool is_tilted() const;

  std::span<const SurfaceBlock> surface() const { return surface_; }
  // Where it lies under trapped air, other than the air that it is open to.
  std::span<const SurfaceBlock> trapped_surface() const { return trapped_surface_; }

 private:
  struct Edge {
    CellTile* tile;
    int block;
    AirSpace air;
  };
  void enlist(CellTile& tile);
  void add_fringe(CellTile& tile, BlockSet blocks);

  std::vector<CellTile*> tiles_;
  std::vector<std::pair<CellTile*, BlockSet>> waiting_;
  std::vector<Edge> edges_;
  std::vector<SurfaceBlock> surface_;
  std::vector<SurfaceBlock> trapped_surface_;
};

}  // namespace sandlot
