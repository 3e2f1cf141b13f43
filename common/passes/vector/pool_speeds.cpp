#include "common/passes/vector/pool_speeds.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/passes/vector/pool_speeds.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/passes/vector/shorts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {
namespace {

// The speed that crosses a block in a tick.
constexpr int block_speed = max_fine_speed * block_side / max_cells_per_tick;
// A tile with a block as fast as this keeps the liquid near it flowing.
constexpr int lively_speed = fine_per_speed * 5 / 8;

HWY_INLINE Flags among(BlockSet blocks, int lane) { return from_bits(ShortTag(), blocks, lane); }

// Looks up to two blocks against the current, along one axis. A block with no role stands in for
// nothing: the nearer one is read in its place.
class Upstream {
 public:
  HWY_INLINE Upstream(const BlockFields& f, const BlockFields::Axis& axis, BlockIndex at)
      : at_(at), next_(axis.next) {
    const Shorts speed = load(&axis.speed[at]);
    forwards_ = hn::Gt(speed, all(0));
    has_near_ = is_set(away(f.role, 1));
    has_far_ = hn::And(hn::And(has_near_, is_set(away(f.role, 2))),
                       hn::Gt(hn::Abs(speed), all(block_speed * 3 / 4)));
    const Shorts first_block = hn::Min(hn::Abs(speed), all(block_speed));
    near_share_ = first_block * all(INT16_MAX / block_speed);
    far_share_ = (hn::Abs(speed) - first_block) * all(INT16_MAX / block_speed);
  }

  // The field where the current comes from.
  HWY_INLINE Shorts sample(const BlockFields::Field& field) const {
    const Shorts here = load(&field[at_]);
    const Shorts near = hn::IfThenElse(has_near_, away(field, 1), here);
    const Shorts far = hn::IfThenElse(has_far_, away(field, 2), near);
    return here + times(near - here, near_share_) + times(far - near, far_share_);
  }
  // The kind that is here and all the way there, or several_kinds.
  HWY_INLINE Shorts common_kind(const BlockFields::Field& kinds) const {
    const Shorts here = load(&kinds[at_]);
    const Flags differs = hn::Or(hn::AndNot(hn::Eq(away(kinds, 1), here), has_near_),
                                 hn::AndNot(hn::Eq(away(kinds, 2), here), has_far_));
    return hn::IfThenElse(differs, all(several_kinds), here);
  }

 private:
  HWY_INLINE Shorts away(const BlockFields::Field& field, int blocks) const {
    return hn::IfThenElse(forwards_, load(&field[at_ - blocks * next_]),
                          load(&field[at_ + blocks * next_]));
  }

  BlockIndex at_;
  int next_;
  Flags forwards_;
  Flags has_near_;
  Flags has_far_;
  Shorts near_share_;
  Shorts far_share_;
};

}  // namespace

void load_tiles(BlockFields& f, const PoolBlocks& pool, const Flow& flow) {
  static constexpr Flow::Tile at_rest;
  for (const PoolTile& tile : pool.tiles) {
    const Flow::Tile& stored = flow.used().contains(tile.place) ? flow.tile(tile.place) : at_rest;
    for (int lane = 0; lane < tile_blocks; lane += short_lanes) {
      const BlockIndex at = tile.first + lane;
      const Flags is_inside = among(tile.inside, lane);
      const Shorts others = hn::IfThenElseZero(among(tile.fringe, lane), all(fringe));
      store(hn::IfThenElse(is_inside, all(inside), others), &f.role[at]);
      store(load(&stored.rightward[lane]), &f.across.speed[at]);
      store(load(&stored.downward[lane]), &f.down.speed[at]);
      store(hn::IfThenElseZero(is_inside, load(&stored.pressure[lane])), &f.pressure[at]);
    }
  }
}

PoolSpeeds measure(const BlockFields& f, PoolBlocks& pool) {
  PoolSpeeds speeds;
  int64_t sum = 0;
  int blocks = 0;
  for (PoolTile& tile : pool.tiles) {
    const int16_t* across = &f.across.speed[tile.first];
    const int16_t* down = &f.down.speed[tile.first];
    const int16_t* role = &f.role[tile.first];
    uint16_t total = 0;
    int16_t fastest = 0;
#pragma GCC unroll 1
    for (int block = 0; block < tile_blocks; ++block) {
      const auto both = static_cast<int16_t>(std::abs(across[block]) + std::abs(down[block]));
      const auto speed = static_cast<int16_t>(both & -int{role[block] == inside});
      total = static_cast<uint16_t>(total + speed);
      fastest = std::max(fastest, speed);
    }
    tile.lively = fastest >= lively_speed;
    speeds.fastest = std::max<int>(speeds.fastest, fastest);
    sum += total;
    blocks += std::popcount(tile.inside);
  }
  speeds.mean = static_cast<int>(sum / blocks);
  return speeds;
}

// The faces' speeds have been used, so their fields hold the result of the pass along rows.
void advect_tiles(BlockFields& f, PoolBlocks& pool, Flow& flow) {
  BlockFields::Field& kinds = f.spare;
  BlockFields::Field& row_kinds = f.across.before;
  for (const PoolTile& tile : pool.tiles) {
    for (int lane = 0; lane < tile_blocks; lane += short_lanes) {
      const BlockIndex at = tile.first + lane;
      store(hn::IfThenElseZero(among(tile.carried(), lane), load(&f.kind[at])), &kinds[at]);
    }
  }
  for (const PoolTile& tile : pool.tiles) {
    for (BlockIndex at = tile.first; at < tile.first + tile_blocks; at += short_lanes) {
      const Upstream upstream(f, f.across, at);
      store(upstream.sample(f.across.speed), &f.across.after[at]);
      store(upstream.sample(f.down.speed), &f.down.after[at]);
      store(upstream.common_kind(kinds), &row_kinds[at]);
    }
  }
  for (PoolTile& tile : pool.tiles) {
    Flow::Tile* stored = tile.carried() != 0 ? &flow.use(tile.place) : nullptr;
    uint64_t changing = tile.peeling;
    for (int lane = 0; lane < tile_blocks; lane += short_lanes) {
      const BlockIndex at = tile.first + lane;
      const Upstream upstream(f, f.down, at);
      changing |= to_bits(ShortTag(), hn::Lt(upstream.common_kind(row_kinds), all(0)), lane);
      store(upstream.sample(f.across.after), &f.across.speed[at]);
      store(upstream.sample(f.down.after), &f.down.speed[at]);
      if (stored == nullptr) continue;
      const auto keep = [&](Shorts values, PerBlock<int16_t>& in) HWY_ATTR {
        store(hn::IfThenElse(among(tile.carried(), lane), values, load(&in[lane])), &in[lane]);
      };
      keep(load(&f.across.speed[at]), stored->rightward);
      keep(load(&f.down.speed[at]), stored->downward);
      keep(load(&f.pressure[at]), stored->pressure);
    }
    tile.changing = static_cast<BlockSet>(changing) & (tile.carried() | tile.outskirts);
  }
}

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandlot {

HWY_EXPORT(load_tiles);
HWY_EXPORT(measure);
HWY_EXPORT(advect_tiles);

void load_pool(BlockFields& fields, const PoolBlocks& pool, const Flow& flow) {
  HWY_DYNAMIC_DISPATCH(load_tiles)(fields, pool, flow);
}
PoolSpeeds measure_speeds(const BlockFields& fields, PoolBlocks& pool) {
  return HWY_DYNAMIC_DISPATCH(measure)(fields, pool);
}
void advect_speeds(BlockFields& fields, PoolBlocks& pool, Flow& flow) {
  HWY_DYNAMIC_DISPATCH(advect_tiles)(fields, pool, flow);
}

void unload_pool(BlockFields& fields, const PoolBlocks& pool) {
  for (const PoolTile& tile : pool.tiles) {
    for (BlockFields::Field* field : {&fields.role, &fields.across.width, &fields.down.width})
      std::fill_n(&(*field)[tile.first], tile_blocks, 0);
  }
}

}  // namespace sandlot
#endif
