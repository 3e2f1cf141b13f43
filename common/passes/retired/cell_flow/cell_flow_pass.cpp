#include "common/passes/retired/cell_flow/cell_flow_pass.hpp"

#include "common/passes/flow/weights.hpp"
#include "common/passes/retired/cell_flow/silt.hpp"
#include "common/passes/retired/cell_flow/spray.hpp"
#include "common/passes/vector/sorting.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

// A pool can look tilted and be in balance, as with oil on one side of a wall. So at this interval
// a pool that is only tilted is stopped, and levelling starts it again if it is out of balance.
constexpr Tick tilt_check_ticks = 256;
constexpr size_t max_pools = UINT16_MAX;

}  // namespace

void CellFlowPass::run(const StepContext& step, bool everywhere) {
  World& world = step.world;
  const Layout& layout = world.layout();
  if (step.climate.gravity == 0) {
    remembered_ = false;
    return;
  }
  step.handoffs.pools = this;
  carried_.clear();
  find_moving(world, everywhere);
  if (!moving_.any()) return;

  if (!scratch_) scratch_ = std::make_unique<Scratch>(layout);
  CellTiles& tiles = scratch_->tiles;
  tiles.start(world);
  scratch_->air.start(world);
  scratch_->carried_tiles.clear();
  scratch_->surfaces.clear();
  const Rect rows = moving_.rows();
  for (int row = rows.top / block_side; row * block_side < rows.bottom; ++row) {
    for (int column = 0; column < layout.columns(); ++column) {
      Nibbles moving = 0;
      for (int y = 0; y < block_side; ++y) {
        moving |= moving_.cells(layout.strip(column, row * block_side + y));
      }
      if (moving == 0) continue;
      // A drop that has landed may be in the fringe, over the pool.
      for (const Point place : {Point{column, row}, Point{column, row + 1}}) {
        const BlockSet blocks = blocks_with(moving) & dense_blocks(world, place);
        if (blocks != 0) visit_pools(step, tiles.at(place), blocks);
      }
    }
  }
  if (scratch_->carried_tiles.empty()) return;

  advect_cells(world, step.dice, scratch_->travel);
  scratch_->spills.put_back(step, scratch_->travel.spilled, carried_, scratch_->travel.trapped_air);
  sort_by_weight(world, step.dice, carried_);
  for (const CellTile* tile : scratch_->carried_tiles) {
    settle_and_scour(step, *tile, carried_);
    throw_spray(step, *tile, carried_, scratch_->travel.trapped_air);
  }
  scratch_->travel.trapped_air.clear();
}

void CellFlowPass::find_moving(const World& world, bool everywhere) {
  const Layout& layout = world.layout();
  if (!world.holds_any(world.rules().sets().runny)) {
    remembered_ = false;
    if (moving_.any()) moving_.clear();
    return;
  }
  const bool all = everywhere || !std::exchange(remembered_, true);
  const Rect rows =
      all ? Rect{0, 0, layout.width(), layout.height()} : world.waking().changed_rows();
  for (int y = std::max(rows.top - 1, 0); y < rows.bottom; ++y) {
    const uint64_t changed =
        world.waking().changed_columns(y) | world.waking().changed_columns(y + 1);
    for_each_bit(all ? layout.all_columns() : changed, [&](int column) {
      const Strip strip = layout.strip(column, y);
      moving_.assign(strip, moving_runny_cells(world, strip));
    });
  }
}

void CellFlowPass::visit_pools(const StepContext& step, CellTile& tile, BlockSet blocks) {
  while (const BlockSet fresh = blocks & tile.full & ~tile.traced) {
    scratch_->pool.trace(scratch_->tiles, tile, std::countr_zero(fresh));
    if (scratch_->pool.is_large() && scratch_->surfaces.size() < max_pools) visit_pool(step);
    scratch_->pool.forget();
  }
}

void CellFlowPass::visit_pool(const StepContext& step) {
  World& world = step.world;
  CellPool& pool = scratch_->pool;
  pool.find_surface(world, scratch_->tiles, scratch_->air);
  const bool tilted = pool.is_tilted();
  if (pool.is_fast() || (tilted && world.tick() % tilt_check_ticks != tilt_check_ticks - 1)) {
    return drive_pool(step);
  }
  for (const CellTile* tile : pool.tiles()) stop_blocks(world, *tile, tile->inside);
  if (tilted) step.keep_awake(first_cell(pool.tiles().front()->strip));
}

void CellFlowPass::drive_pool(const StepContext& step) {
  Scratch& scratch = *scratch_;
  scratch.currents.gravity = fine_per_speed * step.climate.gravity / normal_gravity;
  scratch.currents.tiles.clear();
  for (const CellTile* tile : scratch.pool.tiles()) {
    scratch.currents.tiles.push_back({tile, scratch.tiles.find(tile->place + Point{1, 0}),
                                      scratch.tiles.find(tile->place + Point{0, 1})});
  }
  find_currents(scratch.currents);
  scratch.surfaces.push_back(
      {{scratch.pool.surface().begin(), scratch.pool.surface().end()},
       {scratch.pool.trapped_surface().begin(), scratch.pool.trapped_surface().end()}});
  for (CellTile* tile : scratch.pool.tiles()) {
    for (int y = 0; y < block_side && tile->trapped != 0; ++y) {
      scratch.travel.trapped_air.add(tile->strip + y * step.world.layout().strip_stride(),
                                     tile->open[y] & cells_of(tile->trapped));
    }
    const BlockSet blocks = tile->inside | tile->fringe;
    if (blocks == 0) continue;
    hand_out_speeds(step.world, scratch.currents, *tile, blocks, scratch.travel);
    if (tile->pool == PerBlock<uint16_t>{}) scratch.carried_tiles.push_back(tile);
    for_each_bit(blocks, [&](int block) {
      tile->pool[block] = static_cast<uint16_t>(scratch.surfaces.size());
    });
    for (int y = 0; y < block_side; ++y) {
      const uint64_t cells = tile->open[y] & cells_of(blocks);
      if (cells != 0) carried_.add(tile->strip + y * step.world.layout().strip_stride(), cells);
    }
    // Levelling must look at what lies beside the pool now, and at all of it once it stops.
    step.world.waking().wake_now(first_cell(tile->strip));
    step.keep_awake(first_cell(tile->strip));
  }
}

const PoolSurfaces& CellFlowPass::surfaces_of_pool_at(const Layout& layout, Index at) const {
  const Point p = layout.point(at);
  const CellTile* tile = scratch_->tiles.find({p.x / strip_cells, p.y / block_side});
  return scratch_->surfaces[tile->pool[p.x % strip_cells / block_side] - 1];
}

}  // namespace sandlot
