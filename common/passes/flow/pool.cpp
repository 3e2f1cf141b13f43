#include "common/passes/flow/pool.hpp"

namespace sandlot {
namespace {

constexpr int min_pool_blocks = 10;
constexpr int min_tilt_cells = 5;
// Air is not trapped by liquid that lies on it this deep. A splash is shallower.
constexpr int min_plug_blocks = 3;
constexpr int outskirt_rings = 2;
// A block under a ceiling goes on peeling off it while its pressure is no more than this.
constexpr int max_peeling_pressure = 12;

// The blocks of `within` that are joined to one of `seeds` in their own tile.
BlockSet joined_to(const Tile& tile, BlockSet seeds, BlockSet within) {
  BlockSet rightwards = within & tile.to_right << 1;
  BlockSet leftwards = within & tile.to_right;
  if (seeds == within) return seeds;
  for (int shift = 1; shift < tile_blocks; shift *= 2) {
    seeds |= (seeds << shift & rightwards) | (seeds >> shift & leftwards);
    rightwards &= rightwards << shift;
    leftwards &= leftwards >> shift;
  }
  return seeds;
}

}  // namespace

void Pool::enlist(Tile& tile) {
  if ((tile.inside | tile.fringe | tile.outskirts) == 0) tiles_.push_back(&tile);
}

// A flood fill over the blocks that `within(tile)` gives. `visit(tile, blocks)` must take them out
// of those.
template <class Within, class Visit>
void Pool::flood(Tile& tile, BlockSet seeds, Within within, Visit visit) {
  waiting_.assign(1, {&tile, seeds});
  for (size_t i = 0; i < waiting_.size(); ++i) {
    Tile& next = *waiting_[i].tile;
    const BlockSet free = within(next);
    if ((waiting_[i].blocks & free) == 0) continue;
    const BlockSet blocks = joined_to(next, waiting_[i].blocks & free, free);
    visit(next, blocks);
    all_.for_each_neighbour(next, blocks, [&](Tile& other, BlockSet reached) {
      if (reached != 0 && (reached & within(other)) != 0) waiting_.push_back({&other, reached});
    });
  }
}

void Pool::trace(Tile& tile, int block, const TileSet& reach) {
  flood(
      tile, 1 << block,
      [&](const Tile& next) { return reach.contains(next.place) ? next.full & ~next.traced : 0; },
      [&](Tile& next, BlockSet blocks) {
        enlist(next);
        next.inside |= blocks;
        next.traced |= blocks;
      });
}

// Adds the blocks that are beside any of `from`, and are neither full nor the pool's already.
void Pool::grow(BlockSet Tile::*from, BlockSet Tile::*into) {
  const auto add = [&](Tile& tile, BlockSet blocks) {
    blocks &= ~(tile.full | tile.fringe | tile.outskirts);
    if (blocks == 0) return;
    enlist(tile);
    tile.*into |= blocks;
  };
  // NOLINTNEXTLINE(modernize-loop-convert): add() appends to the list
  for (size_t i = 0, end = tiles_.size(); i < end; ++i) {
    Tile& tile = *tiles_[i];
    if (tile.*from == 0) continue;
    add(tile, Tiles::beside(tile, tile.*from));
    all_.for_each_neighbour(tile, tile.*from, add);
  }
}

BlockSet Pool::under_deep_liquid(Tile& tile, BlockSet blocks) const {
  Tile* over = &tile;
  for (int rows = 0; rows < min_plug_blocks && blocks != 0; ++rows) {
    over = &all_.above(*over);
    blocks &= over->inside & over->to_below;
  }
  return blocks;
}

// A search ends as soon as it is known to be in the open, and what it found serves every later one.
void Pool::search_pocket(Tile& start, BlockSet seed, const TileSet& region) {
  Pocket pocket{.first_edge = edges_.size()};
  const size_t first_part = flooded_.size();
  bool is_roofed = false;
  const auto is_in_the_open = [&] { return pocket.is_sky && is_roofed; };
  flood(
      start, seed,
      [&](const Tile& tile) {
        return region.contains(tile.place) && !is_in_the_open()
                   ? tile.roomy & ~(tile.full | tile.flooded)
                   : 0;
      },
      [&](Tile& tile, BlockSet blocks) {
        tile.flooded |= blocks;
        flooded_.push_back({&tile, blocks});
        if ((blocks & tile.fringe) != 0) edges_.push_back({&tile, blocks & tile.fringe});
        pocket.blocks += std::popcount(blocks);
        pocket.is_rising = pocket.is_rising || under_deep_liquid(tile, blocks & tile.fringe) != 0;
        const bool is_at_the_top = tile.place.y == 0 || (blocks & tile.sky) != 0;
        pocket.is_sky =
            pocket.is_sky || is_at_the_top || pocket.blocks * block_cells > max_trapped_cells;
        is_roofed = is_roofed || is_at_the_top || !region.contains(tile.place - Point{0, 1}) ||
                    (blocks & ~all_.above(tile).to_below) != 0;
      });
  if (is_in_the_open()) {
    edges_.resize(pocket.first_edge);
    for (; flooded_.size() > first_part; flooded_.pop_back()) {
      flooded_.back().tile->sky |= flooded_.back().blocks;
      flooded_.back().tile->flooded &= ~flooded_.back().blocks;
    }
    return;
  }
  pocket.last_edge = edges_.size();
  pocket.is_bubble = !is_roofed;
  pockets_.push_back(pocket);
}

void Pool::find_pockets(const TileSet& region) {
  for (Tile* start : tiles_) {
    while (const BlockSet seeds = start->fringe & ~(start->flooded | start->sky))
      search_pocket(*start, seeds & -seeds, region);
  }
  Pocket sky{.first_edge = edges_.size()};
  for (Tile* tile : tiles_) {
    if ((tile->fringe & tile->sky) != 0) edges_.push_back({tile, tile->fringe & tile->sky});
  }
  sky.last_edge = edges_.size();
  sky.is_sky = true;
  if (sky.last_edge > sky.first_edge) pockets_.push_back(sky);
}

// Air passes through pipes, which blocks cannot see into. So where there is more than one pocket,
// the cells are asked which are joined.
void Pool::number_pockets(const World& world, AirSpaces& air) {
  const auto is_air = [](const Pocket& pocket) { return !pocket.is_bubble; };
  if (std::count_if(pockets_.begin(), pockets_.end(), is_air) < 2) return;
  for (Pocket& pocket : pockets_) {
    if (pocket.is_sky || pocket.is_bubble) continue;
    pocket.is_bubble = true;
    for (size_t i = pocket.first_edge; i < pocket.last_edge && pocket.is_bubble; ++i) {
      const Tile& tile = *edges_[i].tile;
      TileCells airy;
      for (int y = 0; y < block_side; ++y) airy[y] = tile.open[y] & ~tile.wet[y];
      const int block = std::countr_zero(edges_[i].blocks);
      const AirSpace space = air.at(tile.corner(0) + first_in_block(airy, block, world.stride()));
      pocket.is_bubble = space.kind == AirSpace::bubble;
      pocket.number = space.number;
    }
  }
}

void Pool::add_to_surface(const Part& edge, std::vector<SurfaceBlock>& surface) {
  Tile& tile = *edge.tile;
  const BlockFields& fields = all_.fields();
  for_each_bit(edge.blocks & tile.to_below & all_.below(tile).inside, [&](int block) {
    const BlockIndex at = tile.first + block;
    const int filled = fields.fill[at] + fields.fill[at + fields.down.next];
    surface.push_back({tile.corner(block), (tile.place.y + 2) * block_cells - filled});
  });
}

void Pool::find_surface(const World& world, const Flow& flow, const TileSet& region,
                        AirSpaces& air) {
  grow(&Tile::inside, &Tile::fringe);
  find_pockets(region);
  number_pockets(world, air);

  // The pool is open to the open air, or failing that to the largest pocket.
  const auto rank = [](const Pocket& pocket) {
    return std::tuple(!pocket.is_bubble, pocket.number == 0, pocket.blocks);
  };
  const auto widest =
      std::max_element(pockets_.begin(), pockets_.end(),
                       [&](const Pocket& a, const Pocket& b) { return rank(a) < rank(b); });
  for (const Pocket& pocket : pockets_) {
    const bool is_trapped =
        !pocket.is_bubble && !pocket.is_rising && pocket.number != widest->number;
    blocks_.is_open = blocks_.is_open || !is_trapped;
    for (size_t i = pocket.first_edge; i < pocket.last_edge && !pocket.is_bubble; ++i) {
      add_to_surface(edges_[i], is_trapped ? surfaces_.trapped : surfaces_.free);
      if (is_trapped) edges_[i].tile->fringe &= ~edges_[i].blocks;
    }
  }
  std::erase_if(tiles_, [](const Tile* tile) { return (tile->inside | tile->fringe) == 0; });
  find_outskirts();

  int unknown = 0;
  for (Tile* tile : tiles_) {
    blocks_.tiles.push_back({tile->place, tile->first, tile->inside, tile->fringe, tile->outskirts,
                             find_peeling(*tile, flow)});
    if (tile->inside != 0)
      unknown += flow.used().contains(tile->place) && flow.tile(tile->place).blocks != 0 ? -1 : 3;
  }
  blocks_.is_new = unknown > 0;
}

void Pool::find_outskirts() {
  std::vector<BlockSet> before;
  for (int ring = 0; ring < outskirt_rings; ++ring) {
    before.clear();
    for (Tile* tile : tiles_) {
      tile->fresh = ring == 0 ? tile->fringe : tile->outskirts;
      before.push_back(tile->outskirts);
    }
    grow(&Tile::fresh, &Tile::outskirts);
    before.resize(tiles_.size());
    for (size_t i = 0; i < tiles_.size(); ++i) {
      for_each_bit(tiles_[i]->outskirts & ~before[i],
                   [&](int block) { blocks_.outskirts.push_back(tiles_[i]->first + block); });
    }
    blocks_.outskirts.push_back(0);
  }
}

// Liquid cannot hang from a ceiling once air can get in between the two.
BlockSet Pool::find_peeling(Tile& tile, const Flow& flow) const {
  const BlockSet roofed = tile.inside & ~all_.above(tile).to_below;
  if (roofed == 0 || !flow.used().contains(tile.place)) return 0;
  const BlockSet aired =
      Tiles::beside(tile, tile.fringe) |
      (Tiles::left_of(tile).fringe & Tiles::left_of(tile).to_right) >> (tile_blocks - 1) |
      (Tiles::right_of(tile).fringe << (tile_blocks - 1) & tile.to_right);
  if ((aired & roofed) == 0) return 0;
  const Flow::Tile& last = flow.tile(tile.place);
  BlockSet hanging = 0;
  for_each_bit(roofed, [&](int block) {
    const bool hangs = last.pressure[block] < 0 ||
                       (last.pressure[block] <= max_peeling_pressure && last.downward[block] > 0);
    hanging |= BlockSet{hangs} << block;
  });
  return joined_to(tile, aired & hanging, hanging);
}

void Pool::forget() {
  for (Tile* tile : tiles_) tile->inside = tile->fringe = tile->outskirts = 0;
  for (const Part& part : flooded_) part.tile->flooded = 0;
  const auto clear = [](auto&... lists) { (lists.clear(), ...); };
  clear(tiles_, blocks_.tiles, blocks_.outskirts, surfaces_.free, surfaces_.trapped, flooded_,
        edges_, pockets_);
  blocks_.is_open = false;
}

bool Pool::is_large() const {
  int blocks = 0;
  for (size_t i = 0; i < tiles_.size() && blocks < min_pool_blocks; ++i)
    blocks += std::popcount(tiles_[i]->inside & tiles_[i]->liquid);
  return blocks >= min_pool_blocks;
}

bool Pool::is_tilted() const {
  const std::vector<SurfaceBlock>& surface = surfaces_.free;
  const auto [highest, lowest] =
      std::minmax_element(surface.begin(), surface.end(),
                          [](SurfaceBlock a, SurfaceBlock b) { return a.depth < b.depth; });
  return !surface.empty() && lowest->depth - highest->depth >= min_tilt_cells * block_side;
}

}  // namespace sandlot
