#include "common/passes/flow/reach.hpp"

#include <numeric>

#include "common/passes/flow/weights.hpp"

namespace sandlot {
namespace {

// A pool flows within one column and so many rows of a tile that is lively.
constexpr int reach_rows = 12;
// The fringe and the outskirts, and one more for their ways out.
constexpr int margin_rows = 4;
// Fewer drops in a block could not make it fast, however hard they fell.
constexpr int min_stirring_cells = 3;
constexpr int min_churning_pairs = 6;

// Whether liquids and grains are finely mixed all across a tile.
bool is_churning(const World& world, Point place) {
  const Stacking stacking = stacking_in(world, world.layout().strip(place.x, place.y * block_side));
  // One row counts for nothing, since it may be only where a heavy body has landed.
  const auto& rows = stacking.upside_down;
  const int mixed =
      std::accumulate(rows.begin(), rows.end(), 0) - *std::max_element(rows.begin(), rows.end());
  return mixed >= std::max(stacking.pairs / 12, min_churning_pairs);
}

// Whether all that is loose in these blocks of a tile, and of the one under it, is falling straight
// down by itself.
bool is_raining(const World& world, Point place, BlockSet blocks) {
  for (int y = 0; y < 2 * block_side; ++y) {
    const Strip strip = world.layout().strip(place.x, place.y * block_side + y);
    const uint64_t cells = cells_of(blocks) & ~airy_cells(world, strip);
    if (moving_cells(world, strip, cells) != cells || flying_cells(world, strip, cells) != 0)
      return false;
  }
  return true;
}

bool is_stirred(const World& world, Point place) {
  // A drop that has landed may be in the fringe, over the pool.
  BlockSet blocks = dense_blocks(world, place) | dense_blocks(world, place + Point{0, 1});
  if (blocks == 0) return false;
  TileCells moving;
  for (int y = 0; y < block_side; ++y)
    moving[y] = moving_runny_cells(world, world.layout().strip(place.x, place.y * block_side + y));
  blocks &= blocks_reaching(count_by_block(moving), min_stirring_cells);
  return blocks != 0 && !is_raining(world, place, blocks);
}

void spread_tiles(const TileSet& from, int rows, TileSet& to) {
  to.clear();
  for (int y = 0; y < from.rows(); ++y) {
    if (from.row(y) == 0) continue;
    for (int near = std::max(y - rows, 0); near <= std::min(y + rows, to.rows() - 1); ++near)
      to.add_row(near, widened(from.row(y)));
  }
}

}  // namespace

void PoolReach::note_changes(const World& world, bool everywhere) {
  changed_.clear();
  const Rect rows = world.waking().changed_rows();
  for (int y = rows.top; y < rows.bottom; ++y)
    changed_.add_row(y / block_side, world.waking().changed_columns(y));
  if (!std::exchange(remembered_, true) || everywhere) changed_.fill();
  // The scans of a tile look into the one below.
  for (int y = 0; y < changed_.rows(); ++y) {
    const uint64_t stale = changed_.row(y) | changed_.row(y + 1);
    unscanned_.add_row(y, stale);
    for_each_bit(stale, [&](int x) { churning_.set({x, y}, is_churning(world, {x, y})); });
  }
}

// Three churning tiles side by side make a slurry of all that is near them.
uint64_t PoolReach::slurry_in(int y) const {
  uint64_t middles = 0;
  for (const uint64_t row : {churning_.row(y - 1), churning_.row(y), churning_.row(y + 1)})
    middles |= row & row << 1 & row >> 1;
  return widened(widened(middles));
}

void PoolReach::find(const World& world, const Flow& flow, bool everywhere) {
  note_changes(world, everywhere);
  for (int y = 0; y < tiles_.rows(); ++y) {
    const uint64_t flowing = flow.used().row(y);
    sources_.set_row(y, 0);
    if ((flowing | unscanned_.row(y) | stirred_.row(y)) == 0) continue;
    const uint64_t could_start = ~(flowing | slurry_in(y));
    for_each_bit(unscanned_.row(y) & could_start, [&](int x) {
      stirred_.set({x, y}, is_stirred(world, {x, y}));
    });
    unscanned_.set_row(y, unscanned_.row(y) & ~could_start);
    uint64_t lively = 0;
    for_each_bit(flowing, [&](int x) {
      lively |= uint64_t{flow.tile({x, y}).ticks_left > 0} << x;
    });
    sources_.set_row(y, lively | (stirred_.row(y) & could_start));
  }
  spread_tiles(sources_, reach_rows, tiles_);
  for (int y = 0; y < tiles_.rows(); ++y) {
    if (tiles_.row(y) != 0) tiles_.set_row(y, tiles_.row(y) & ~slurry_in(y));
  }
  spread_tiles(tiles_, margin_rows, region_);
  region_.add(flow.used());
}

}  // namespace sandlot
