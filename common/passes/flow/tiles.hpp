// The world in blocks, as the flow of liquids sees it. A tile's survey is kept until its cells
// change, so the inside of a pool is not looked at again however fast it flows.
#pragma once

#include "common/passes/flow/kinds.hpp"
#include "common/passes/flow/tile.hpp"
#include "common/state/world.hpp"

namespace sandlot {

class Tiles {
 public:
  Tiles(const Ruleset& rules, const BlockLayout& layout);

  // Call it in every tick, or at least with every tile before the next survey().
  void note_changes(const TileSet& changed);
  // Brings the tiles of `region` up to date. Those at its edge may have wrong ways out of it.
  void survey(const World& world, const TileSet& region);

  // A place may be a little outside the world, where nothing is open.
  Tile& at(Point place) { return tiles_[(place.y + margin) * stride_ + place.x + 1]; }
  Tile& above(Tile& tile) const { return (&tile)[-stride_]; }
  Tile& below(Tile& tile) const { return (&tile)[stride_]; }
  static Tile& left_of(Tile& tile) { return (&tile)[-1]; }
  static Tile& right_of(Tile& tile) { return (&tile)[1]; }

  // Calls `visit(tile, blocks)` with the blocks that share an open face with one of `from`.
  template <class Visit>
  [[gnu::always_inline]] void for_each_neighbour(Tile& tile, BlockSet from, Visit visit) const {
    visit(above(tile), from & above(tile).to_below);
    visit(below(tile), from & tile.to_below);
    visit(left_of(tile), from << (tile_blocks - 1) & left_of(tile).to_right);
    visit(right_of(tile), (from & tile.to_right) >> (tile_blocks - 1));
  }
  // The same, within the tile itself.
  static BlockSet beside(const Tile& tile, BlockSet from) {
    return ((from & tile.to_right) << 1 | (from >> 1 & tile.to_right)) & all_blocks;
  }

  const Kinds& kinds() const { return kinds_; }
  BlockFields& fields() { return fields_; }
  // The open cells of every tile.
  const Bitmap& open() const { return open_; }

 private:
  static constexpr int margin = 2;

  void find_solids(const World& world, Tile& tile);
  void find_pipes(Tile& tile);
  void find_contents(const World& world, Tile& tile);
  void find_ways(Tile& tile);

  Kinds kinds_;
  int stride_;
  std::vector<Tile> tiles_;
  BlockFields fields_;
  Bitmap open_;

  // Each stage of a survey has the tiles for which it is out of date.
  TileSet stale_solids_;
  TileSet stale_pipes_;
  TileSet stale_contents_;
  TileSet stale_ways_;
  TileSet grainy_;  // with grains, which are afloat or not by what lies some way under them
};

}  // namespace sandlot
