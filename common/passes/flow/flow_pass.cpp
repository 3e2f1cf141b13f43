#include "common/passes/flow/flow_pass.hpp"

#include "common/passes/flow/handover.hpp"
#include "common/passes/flow/riders.hpp"
#include "common/passes/flow/spray.hpp"
#include "common/passes/flow/transport.hpp"
#include "common/passes/vector/pool_speeds.hpp"
#include "common/passes/vector/projection.hpp"
#include "common/passes/vector/sorting.hpp"

namespace sandlot {
namespace {

// A pool is fast if any block's speed reaches the first of these, or the mean reaches the second.
constexpr int fast_block = 3 * fine_per_speed;
constexpr int fast_mean = fine_per_speed * 3 / 8;
// A pool can look tilted and be in balance, as with oil on one side of a wall. So at this interval
// a pool that is only tilted is stopped, and levelling starts it again if it is out of balance.
constexpr Tick tilt_check_ticks = 256;

}  // namespace

void FlowPass::run(const StepContext& step, bool everywhere) {
  World& world = step.world;
  step.handoffs.pools = this;
  std::swap(carried_, last_carried_);
  carried_.clear();
  // With no gravity there are no pools, and each cell coasts by itself.
  const bool has_pools = step.climate.gravity > 0 && world.holds_any(step.rules.sets().runny);
  if (!has_pools && step.flow.asleep()) return reach_.forget();
  reach_.find(world, step.flow, everywhere);
  if (scratch_) scratch_->tiles.note_changes(reach_.changed());
  if (reach_.region().any()) {
    if (!scratch_) scratch_ = std::make_unique<Scratch>(world);
    Scratch& scratch = *scratch_;
    scratch.tiles.survey(world, reach_.region());
    scratch.air.start(world);
    scratch.flowed.clear();
    if (has_pools)
      reach_.tiles().for_each([&](Point place) { visit_pools(step, scratch.tiles.at(place)); });
    sort_by_weight(world, step.dice, scratch.mixed);
    scratch.mixed.clear();

    const Current current(world, scratch.tiles);
    const Flowing flowing{step, scratch.tiles, scratch.pool, current, scratch.outline};
    reach_.region().for_each([&](Point place) { finish_tile(flowing, scratch.tiles.at(place)); });
  }
  wake_levelling(world);
}

void FlowPass::visit_pools(const StepContext& step, Tile& tile) {
  Scratch& scratch = *scratch_;
  if ((tile.full & ~tile.traced) == 0) return;
  BlockSet seeds = tile.stirred | scratch.tiles.above(tile).stirred;
  if (step.flow.used().contains(tile.place)) seeds |= step.flow.tile(tile.place).blocks;
  while (const BlockSet fresh = seeds & tile.full & ~tile.traced) {
    scratch.pool.trace(tile, std::countr_zero(fresh), reach_.tiles());
    if (scratch.pool.is_large()) {
      const Current current(step.world, scratch.tiles);
      visit_pool({step, scratch.tiles, scratch.pool, current, scratch.outline});
    }
    scratch.pool.forget();
  }
}

void FlowPass::visit_pool(const Flowing& flowing) {
  const StepContext& step = flowing.step;
  Pool& pool = scratch_->pool;
  BlockFields& fields = flowing.tiles.fields();
  pool.find_surface(step.world, step.flow, reach_.region(), scratch_->air);
  flowing.outline.find(flowing.tiles, pool, carried_);
  load_pool(fields, pool.blocks(), step.flow);
  absorb_speeds(flowing);

  const PoolSpeeds speeds = measure_speeds(fields, pool.blocks());
  const bool tilted = pool.is_tilted();
  const bool flows = speeds.fastest >= fast_block || speeds.mean >= fast_mean ||
                     (tilted && step.world.tick() % tilt_check_ticks != tilt_check_ticks - 1);
  take_speeds(flowing, !flows);
  if (flows) {
    drive_pool(flowing);
  } else {
    flowing.for_each_tile([](Tile& tile, const PoolTile& part) { tile.stopped |= part.carried(); });
  }
  if (flows || tilted) step.keep_awake(first_cell(pool.tiles().front()->strip));
  unload_pool(fields, pool.blocks());
  flowing.outline.forget(pool);
}

void FlowPass::drive_pool(const Flowing& flowing) {
  const StepContext& step = flowing.step;
  Scratch& scratch = *scratch_;
  claim_cells(flowing);
  const int gravity = fine_per_speed * step.climate.gravity / normal_gravity;
  project_speeds(flowing.tiles.fields(), scratch.pool.blocks(), gravity, scratch.solver);
  advect_speeds(flowing.tiles.fields(), scratch.pool.blocks(), step.flow);

  flowing.outline.advance(flowing.pool, flowing.current);
  scratch.warmth.sample(flowing);
  carry_riders(flowing);
  flowing.outline.balance(step.world);
  transport_cells(flowing, scratch.exchange);
  scratch.warmth.apply(step.world);
  settle_and_scour(flowing);
  throw_spray(flowing);
  hold_surface(flowing);
  scratch.flowed.push_back({flowing.pool.surfaces(), flowing.pool.blocks().tiles});
}

void FlowPass::claim_cells(const Flowing& flowing) {
  const Flow& flow = flowing.step.flow;
  flowing.for_each_tile([&](Tile& tile, const PoolTile& part) {
    const uint64_t own = cells_of(part.carried());
    if (own == 0) return;
    const Kind below = flowing.tiles.below(tile).kind;
    const Kind above = flowing.tiles.above(tile).kind;
    const bool is_mixed = tile.has_riders || tile.has_gas || tile.kind == several_kinds ||
                          (below != tile.kind && below != air_kind) ||
                          (above != tile.kind && above != air_kind);
    TileCells body;
    for (int y = 0; y < block_side; ++y) {
      const Strip strip = flowing.strip_in(tile, y);
      body[y] = flowing.outline.body(strip) | carried_.cells(strip);
      carried_.add(strip, tile.open[y] & own);
      if (is_mixed) scratch_->mixed.add(strip, tile.open[y] & own);
    }
    if (part.fringe != 0 && flow.used().contains(tile.place))
      release_cells(flowing, tile, part.fringe, body);
    tile.claimed |= part.carried();
    tile.is_lively = tile.is_lively || part.lively;
  });
}

// The blocks that no pool has claimed leave the Flow, and their cells go on by themselves.
void FlowPass::finish_tile(const Flowing& flowing, Tile& tile) {
  Flow& flow = flowing.step.flow;
  if (flow.used().contains(tile.place)) {
    Flow::Tile& stored = flow.use(tile.place);
    const BlockSet left = stored.blocks & ~tile.claimed;
    if (left != 0) release_cells(flowing, tile, left & ~tile.stopped, {});
    for_each_bit(left, [&](int block) {
      stored.rightward[block] = stored.downward[block] = stored.pressure[block] = 0;
    });
    stored.blocks = static_cast<uint16_t>(tile.claimed);
    stored.ticks_left = tile.is_lively ? Flow::lively_ticks : std::max(stored.ticks_left - 1, 0);
    if (tile.claimed == 0) flow.drop(tile.place);
  }
  tile.traced = tile.claimed = tile.stopped = tile.sky = 0;
  tile.is_lively = false;
}

// Levelling leaves carried cells out, so it must look again wherever those have changed.
void FlowPass::wake_levelling(World& world) {
  const auto wake = [&](const Bitmap& one, const Bitmap& other) {
    one.for_each_strip([&](Strip strip, uint64_t cells) {
      if (cells != other.cells(strip)) world.waking().wake_now(first_cell(strip));
    });
  };
  wake(carried_, last_carried_);
  wake(last_carried_, carried_);
}

const PoolSurfaces& FlowPass::surfaces_of_pool_at(const Layout& layout, Index at) const {
  const Point p = layout.point(at);
  const auto has_it = [&](const PoolTile& tile) {
    return tile.place == tile_at(p) && (tile.carried() >> p.x % strip_cells / block_side & 1) != 0;
  };
  const auto& flowed = scratch_->flowed;
  return std::find_if(flowed.begin(), flowed.end(),
                      [&](const Flowed& pool) {
                        return std::any_of(pool.tiles.begin(), pool.tiles.end(), has_it);
                      })
      ->surfaces;
}

}  // namespace sandlot
