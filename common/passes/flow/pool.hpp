// A pool is full blocks that are joined by their faces. Its fringe is the blocks around those,
// where its surface lies, and its outskirts are the two rings of air beyond that.
#pragma once

#include "common/passes/flow/tiles.hpp"
#include "common/passes/levelling/air_spaces.hpp"
#include "common/passes/levelling/flowing_pools.hpp"
#include "common/state/flow.hpp"

namespace sandlot {

class Pool {
 public:
  explicit Pool(Tiles& tiles) : all_(tiles) {}

  // Becomes the pool that has one of `tile`'s full blocks, and marks its blocks in their tiles. It
  // ends at the edge of `reach` as if at a wall.
  void trace(Tile& tile, int block, const TileSet& reach);
  // Finds the rest of it. Trapped air is no part of that: it acts as a wall. All of `region` must
  // have been surveyed.
  void find_surface(const World& world, const Flow& flow, const TileSet& region, AirSpaces& air);
  // Takes its marks off the tiles, all but `traced`.
  void forget();

  // These two are in the same order.
  std::span<Tile* const> tiles() const { return tiles_; }
  PoolBlocks& blocks() { return blocks_; }
  const PoolBlocks& blocks() const { return blocks_; }
  const PoolSurfaces& surfaces() const { return surfaces_; }

  // Too little liquid is only spray, and grains alone do not flow.
  bool is_large() const;
  bool is_tilted() const;

 private:
  struct Part {
    Tile* tile;
    BlockSet blocks;
  };
  // Blocks that are not full, and are joined by their faces.
  struct Pocket {
    size_t first_edge = 0;
    size_t last_edge = 0;
    int blocks = 0;
    bool is_sky = false;     // it is too large to be trapped, or reaches the top of the world
    bool is_bubble = false;  // it has only liquid over it
    bool is_rising = false;  // it can get out through liquid that lies on it
    int number = 0;          // of its air space
  };

  void enlist(Tile& tile);
  template <class Within, class Visit>
  void flood(Tile& tile, BlockSet seeds, Within within, Visit visit);
  void grow(BlockSet Tile::*from, BlockSet Tile::*into);
  BlockSet under_deep_liquid(Tile& tile, BlockSet blocks) const;
  void search_pocket(Tile& start, BlockSet seed, const TileSet& region);
  void find_pockets(const TileSet& region);
  void number_pockets(const World& world, AirSpaces& air);
  void add_to_surface(const Part& edge, std::vector<SurfaceBlock>& surface);
  void find_outskirts();
  BlockSet find_peeling(Tile& tile, const Flow& flow) const;

  Tiles& all_;
  std::vector<Tile*> tiles_;
  PoolBlocks blocks_;
  PoolSurfaces surfaces_;

  std::vector<Part> waiting_;
  std::vector<Part> flooded_;
  std::vector<Part> edges_;  // the fringe, pocket by pocket
  std::vector<Pocket> pockets_;
};

}  // namespace sandlot
