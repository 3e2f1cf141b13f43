#include "common/passes/retired/cell_flow/pool.hpp"

#include <cstdlib>

namespace sandlot {
namespace {

constexpr int min_pool_blocks = 10;
// A pool is fast if any block's speed reaches the first of these, or the mean reaches the second.
constexpr int fast_block = 3 * fine_per_speed;
constexpr int fast_mean = fine_per_speed * 3 / 8;
constexpr int min_tilt_cells = 5;

constexpr BlockSet last_block = 1 << (tile_blocks - 1);
constexpr BlockSet all_blocks = 2 * last_block - 1;

// Calls `visit(tile, blocks)` with the blocks that share an open face with one of `from`.
template <class Visit>
void for_each_neighbour(CellTiles& tiles, CellTile& tile, BlockSet from, Visit visit) {
  CellTile& above = tiles.at(tile.place - Point{0, 1});
  CellTile& below = tiles.at(tile.place + Point{0, 1});
  visit(above, from & blocks_with(above.open.back() & tile.open.front()));
  visit(below, from & blocks_with(tile.open.back() & below.open.front()));
  if ((from & 1) != 0) {
    CellTile& left = tiles.at(tile.place - Point{1, 0});
    visit(left, blocks_with(apertures_to_right(left.open, tile.open)) & last_block);
  }
  if ((from & last_block) != 0) {
    CellTile& right = tiles.at(tile.place + Point{1, 0});
    visit(right, blocks_with(apertures_to_right(tile.open, right.open)) >> (tile_blocks - 1));
  }
}

// The blocks of a tile that are open to the next in the same tile.
BlockSet open_to_next(const CellTile& tile) {
  return blocks_with(apertures_to_right(tile.open, tile.open)) & ~last_block;
}

BlockSet beside(BlockSet blocks, BlockSet links) {
  return (blocks & links) << 1 | (blocks >> 1 & links);
}

}  // namespace

void CellPool::enlist(CellTile& tile) {
  if ((tile.inside | tile.fringe) == 0) tiles_.push_back(&tile);
}

void CellPool::trace(CellTiles& tiles, CellTile& tile, int block) {
  waiting_.assign(1, {&tile, 1 << block});
  while (!waiting_.empty()) {
    CellTile& next = *waiting_.back().first;
    BlockSet blocks = waiting_.back().second & ~next.inside;
    waiting_.pop_back();
    if (blocks == 0) continue;
    const BlockSet links = open_to_next(next) & next.full & next.full >> 1;
    while (const BlockSet more = beside(blocks, links) & ~blocks) blocks |= more;
    enlist(next);
    next.inside |= blocks;
    next.traced |= blocks;
    for_each_neighbour(tiles, next, blocks, [&](CellTile& other, BlockSet reached) {
      reached &= other.full & ~other.inside;
      if (reached != 0) waiting_.emplace_back(&other, reached);
    });
  }
}

void CellPool::add_fringe(CellTile& tile, BlockSet blocks) {
  blocks &= all_blocks & ~tile.full;
  if (blocks == 0) return;
  enlist(tile);
  tile.fringe |= blocks;
}

void CellPool::find_surface(const World& world, CellTiles& tiles, AirSpaces& air) {
  // A copy, since the fringe adds to the list.
  for (CellTile* inner : std::vector(tiles_)) {
    CellTile& tile = *inner;
    add_fringe(tile, beside(tile.inside, open_to_next(tile)));
    for_each_neighbour(tiles, tile, tile.inside,
                       [&](CellTile& other, BlockSet reached) { add_fringe(other, reached); });
  }

  edges_.clear();
  std::optional<Edge> highest;
  for (CellTile* tile : tiles_) {
    TileCells airy;
    for (int y = 0; y < block_side; ++y) airy[y] = tile->open[y] & ~tile->wet[y];
    for_each_bit(tile->fringe, [&](int block) {
      const Edge edge{tile, block,
                      air.at(tile->corner(0) + first_in_block(airy, block, world.stride()))};
      if (edge.air.kind == AirSpace::bubble) return;
      edges_.push_back(edge);
      if (!highest || (edge.air.number == 0 && highest->air.number != 0) ||
          (highest->air.number != 0 && tile->strip < highest->tile->strip)) {
        highest = edge;
      }
    });
  }

  // The pool is open to the open air, or failing that to the air over its highest part.
  for (const auto& [tile, block, space] : edges_) {
    const CellTile& below = tiles.at(tile->place + Point{0, 1});
    const bool is_trapped = space.number != highest->air.number;
    if (is_trapped) {
      tile->fringe &= ~(1 << block);
      tile->trapped |= 1 << block;
    }
    if ((below.inside >> block & 1) != 0 && nibble(tile->open.back(), block) != 0) {
      const int depth = (tile->place.y + 2) * block_cells - tile->fill[block] - below.fill[block];
      (is_trapped ? trapped_surface_ : surface_).push_back({tile->corner(block), depth});
    }
  }
}

void CellPool::forget() {
  for (CellTile* tile : tiles_) tile->inside = tile->fringe = tile->trapped = 0;
  tiles_.clear();
  surface_.clear();
  trapped_surface_.clear();
}

bool CellPool::is_large() const {
  int blocks = 0;
  for (const CellTile* tile : tiles_) blocks += std::popcount(tile->inside & tile->liquid);
  return blocks >= min_pool_blocks;
}

bool CellPool::is_fast() const {
  int64_t excess = 0;
  for (const CellTile* tile : tiles_) {
    for (BlockSet left = tile->inside; left != 0; left &= left - 1) {
      const int block = std::countr_zero(left);
      const int speed = std::abs(tile->drift[block]) + std::abs(tile->fall[block]);
      if (speed >= fast_block) return true;
      excess += speed - fast_mean;
    }
  }
  return excess >= 0;
}

bool CellPool::is_tilted() const {
  const auto [highest, lowest] =
      std::minmax_element(surface_.begin(), surface_.end(),
                          [](SurfaceBlock a, SurfaceBlock b) { return a.depth < b.depth; });
  return !surface_.empty() && lowest->depth - highest->depth >= min_tilt_cells * block_side;
}

}  // namespace sandlot
