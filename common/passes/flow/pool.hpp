// A pool is full blocks that are joined by their faces. Its fringe is the blocks around those,
// where its surface lies.
#pragma once

#include "common/passes/flow/tiles.hpp"
#include "common/passes/levelling/air_spaces.hpp"
#include "common/passes/levelling/flowing_pools.hpp"

namespace sandlot {

class Pool {
 public:
  // Becomes the pool that has one of `tile`'s full blocks, and marks its blocks in their tiles.
  void trace(Tiles& tiles, Tile& tile, int block);
  // Finds its fringe and its surface. Trapped air is no part of either: it acts as a wall.
  void find_surface(const World& world, Tiles& tiles, AirSpaces& air);
  // Takes its marks off the tiles, all but `traced`.
  void forget();

  // Those with any of its blocks, or of its fringe.
  std::span<Tile* const> tiles() const { return tiles_; }
  // Too little liquid is only spray, and grains alone do not flow.
  bool is_large() const;
  bool is_fast() const;
  bool is_tilted() const;

  std::span<const SurfaceBlock> surface() const { return surface_; }
  // Where it lies under trapped air, other than the air that it is open to.
  std::span<const SurfaceBlock> trapped_surface() const { return trapped_surface_; }

 private:
  struct Edge {
    Tile* tile;
    int block;
    AirSpace air;
  };
  void enlist(Tile& tile);
  void add_fringe(Tile& tile, BlockSet blocks);

  std::vector<Tile*> tiles_;
  std::vector<std::pair<Tile*, BlockSet>> waiting_;
  std::vector<Edge> edges_;
  std::vector<SurfaceBlock> surface_;
  std::vector<SurfaceBlock> trapped_surface_;
};

}  // namespace sandlot
