#include "common/passes/flow/transport.hpp"

#include <cstdlib>

namespace sandlot {
namespace {

constexpr int max_gas_lift = 16;
// Liquid that arrives at the surface this fast has the speed as its own for a tick, and is white.
constexpr int min_frothing_speed = 3 * fine_per_speed;

Kind together(Kind a, Kind b) {
  return a == air_kind || a == b ? b : b == air_kind ? a : several_kinds;
}

// The kind of all the liquid that could flow into a tile, or several_kinds.
Kind kind_near(Tiles& tiles, const Tile& tile) {
  Kind kind = air_kind;
  for (int y = -max_cells_per_tick / block_side; y <= max_cells_per_tick / block_side; ++y) {
    for (const int x : {-1, 0, 1}) kind = together(kind, tiles.at(tile.place + Point{x, y}).kind);
  }
  return kind;
}

bool is_runny(const StepContext& step, Index at) {
  return step.rules.sets().runny.contains(step.world.material(at));
}

// Gas in the liquid's way goes up into the air, if it can. Returns false if it is a bubble, which
// must stay.
bool clear_of_gas(const Flowing& flowing, Index at) {
  const StepContext& step = flowing.step;
  Index over = step.above(at);
  for (int rows = 0; rows < max_gas_lift && step.is_airy(over); ++rows, over = step.above(over)) {
    if (step.world.material(over) == Material::empty && !flowing.outline.in_target(over)) {
      step.world.move(at, over, step.world.state(at), Turn::continues);
      break;
    }
  }
  return !flowing.outline.in_body(over);
}

// The kind that flows into `at`: that of the place upstream, or failing that of any near it.
// Returns air_kind if there is none.
Kind kind_arriving(const Flowing& flowing, Index at, Index upstream) {
  const int down = flowing.step.world.stride();
  for (const Index from :
       {upstream, at, upstream + down, upstream - 1, upstream + 1, upstream - down}) {
    if (flowing.outline.in_body(from) && is_runny(flowing.step, from))
      return flowing.tiles.kinds().at(flowing.step.world, from);
  }
  return air_kind;
}

void list_wants(const Flowing& flowing, const Tile& tile, const PoolTile& part, Kind common,
                Exchange& exchange) {
  const StepContext& step = flowing.step;
  const World& world = step.world;
  const auto has_room = [&](Index at) {
    return world.material(at) == Material::empty || (step.is_airy(at) && clear_of_gas(flowing, at));
  };
  TileCells target;
  TileCells reached;
  for (int y = 0; y < block_side; ++y) {
    const Strip strip = flowing.strip_in(tile, y);
    target[y] = flowing.outline.target(strip);
    reached[y] = target[y] & ~flowing.outline.present(strip);
    for_each_bit(flowing.outline.present(strip) & ~target[y], [&](int bit) {
      const Index at = first_cell(strip) + bit;
      if (is_runny(step, at))
        exchange.add(common != several_kinds ? common : flowing.tiles.kinds().at(world, at), {at});
    });
    if (common == several_kinds) continue;
    for_each_bit(reached[y], [&](int bit) {
      const Index at = first_cell(strip) + bit;
      if (has_room(at)) exchange.add(air_kind, {at, tile.first + bit / block_side, common});
    });
  }
  if (common != several_kinds) return;

  const BlockSet blocks = part.changing | blocks_with(in_any_row(reached));
  for_each_bit(blocks & blocks_with(in_any_row(target)), [&](int block) {
    const Sources sources = flowing.current.sources(tile, block);
    const BlockCells fresh = gathered(reached, block);
    BlockCells unlike = 0;
#pragma GCC unroll 16
    for (int i = 0; i < block_cells; ++i) {
      const Index at = tile.corner(block) + i / block_side * world.stride() + i % block_side;
      unlike |= BlockCells{flowing.tiles.kinds().differ(world, at, tile.corner(block) + sources[i])}
                << i;
    }
    for_each_bit(gathered(target, block) & (unlike | fresh), [&](int i) {
      const Index at = tile.corner(block) + i / block_side * world.stride() + i % block_side;
      const Index upstream = tile.corner(block) + sources[i];
      const bool is_fresh = (fresh >> i & 1) != 0;
      if (is_fresh ? !has_room(at) : !is_runny(step, at)) return;
      const Kind has = is_fresh ? air_kind : flowing.tiles.kinds().at(world, at);
      const Kind wanted = kind_arriving(flowing, at, upstream);
      if (wanted != has && wanted != air_kind)
        exchange.add(has, {at, is_fresh ? tile.first + block : 0, wanted});
    });
  });
}

}  // namespace

void transport_cells(const Flowing& flowing, Exchange& exchange) {
  Kind in_pool = air_kind;
  for (const Tile* tile : flowing.pool.tiles()) in_pool = together(in_pool, tile->kind);
  flowing.for_each_tile([&](const Tile& tile, const PoolTile& part) {
    if (part.changing == 0 && !tile.has_riders) return;
    const Kind common = in_pool != several_kinds ? in_pool : kind_near(flowing.tiles, tile);
    if (common != air_kind) list_wants(flowing, tile, part, common, exchange);
  });
  World& world = flowing.step.world;
  const BlockFields& fields = flowing.tiles.fields();
  const auto dressed = [&](State state, const Exchange::Want& want) {
    if (want.block == 0) return state;
    const Point fine = flowing.current.velocity(want.block);
    const bool keeps_speed = fields.role[want.block] == outskirts ||
                             std::abs(fine.x) + std::abs(fine.y) >= min_frothing_speed;
    return keeps_speed ? flowing.current.with_speeds(state, fine, want.at) : state;
  };
  exchange.run(scramble(static_cast<uint32_t>(world.tick()) + world.seed()),
               [&](Index from, const Exchange::Want& to) {
                 if (from != to.at || to.block != 0)
                   world.move(from, to.at, dressed(world.state(from), to));
               });
}

}  // namespace sandlot
