#include "common/passes/flow/riders.hpp"

#include <cstdlib>

#include "common/base/sort.hpp"
#include "common/passes/motion/sideways.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

struct Rider {
  Index at;
  Point by;
  BlockIndex block;
};

// The sideways speed that keeps a grain rolling along the bed.
int speed_to_roll(const MaterialSpec& grain) {
  return grain.phase == Phase::powder ? 3 + grain.density / 800 + grain.grip : max_speed;
}

// The last place on a rider's way that makes way for it. It passes other riders, and slides along a
// wall or the bed.
Index end_of_ride(const Flowing& flowing, const Rider& rider) {
  const StepContext& step = flowing.step;
  const Point total{std::abs(rider.by.x), std::abs(rider.by.y)};
  const Point unit{rider.by.x < 0 ? -1 : 1, (rider.by.y < 0 ? -1 : 1) * step.world.stride()};
  const bool is_bubble = step.is_airy(rider.at);
  Index end = rider.at;
  Index at = rider.at;
  for (Point left = total; left != Point{};) {
    const bool across = goes_across(left, total);
    const Index next = at + (across ? unit.x : unit.y);
    const Material there = step.world.material(next);
    const bool is_carried = flowing.outline.in_body(next);
    const bool yields =
        is_carried ? step.rules.sets().runny.contains(there)
                   : !is_bubble && step.rules.is_airy(there) && flowing.outline.in_room(next);
    int& remaining = across ? left.x : left.y;
    if (!yields && !is_carried) {
      remaining = 0;
      continue;
    }
    --remaining;
    at = next;
    if (yields || (!is_bubble && step.rules.is_airy(there))) end = at;
  }
  return end;
}

}  // namespace

void carry_riders(const Flowing& flowing) {
  World& world = flowing.step.world;
  std::vector<Rider> riders;
  flowing.for_each_tile([&](const Tile& tile, const PoolTile&) {
    if ((!tile.has_riders && !tile.has_gas) || flowing.step.is_spent()) return;
    TileCells cells;
    for (int y = 0; y < block_side; ++y)
      cells[y] = flowing.outline.present(flowing.strip_in(tile, y)) & ~tile.runny[y];
    for_each_bit(blocks_with(in_any_row(cells)), [&](int block) {
      const Strides strides = flowing.current.strides(tile, block);
      for_each_bit(gathered(cells, block), [&](int i) {
        flowing.step.spend(3);
        riders.push_back({tile.corner(block) + i / block_side * world.stride() + i % block_side,
                          {strides.across[i], strides.down[i]},
                          tile.first + block});
      });
    });
  });
  // The foremost go first, and so make room for those behind them.
  sort_by(riders, [&](const Rider& rider) {
    return rider.by.x + rider.by.y * world.stride() > 0 ? -rider.at : rider.at;
  });
  for (const Rider& rider : riders) {
    const Material material = world.material(rider.at);
    if (material == Material::empty || flowing.step.rules.sets().runny.contains(material)) continue;
    State state = world.state(rider.at);
    if (flowing.step.rules.is_loose(material))
      state = flowing.current.carried(state, rider.block, rider.at);
    const Index to = end_of_ride(flowing, rider);
    if (to == rider.at && state == world.state(rider.at) && !state.moving()) continue;
    if (flowing.step.is_airy(to) && to != rider.at) {
      flowing.outline.note_move(rider.at);
      flowing.outline.note_move(to);
    }
    world.move(rider.at, to, state);
  }
}

void settle_and_scour(const Flowing& flowing) {
  const StepContext& step = flowing.step;
  World& world = step.world;
  const MaterialSet& settling = step.rules.sets().settling;
  if (!world.holds_any(settling)) return;
  const int down = world.layout().strip_stride();
  flowing.for_each_tile([&](Tile& tile, const PoolTile& part) {
    const uint64_t own = cells_of(part.carried());
    uint64_t open_below = flowing.tiles.below(tile).open.front();
    uint64_t settled = 0;  // in the row below
    for (int y = block_side - 1; y >= 0; open_below = tile.open[y--]) {
      const Strip strip = flowing.strip_in(tile, y);
      const uint64_t cells = tile.open[y] & own;
      const uint64_t on_bed = cells & ~open_below;
      const uint64_t on_settled = std::exchange(settled, 0);
      if ((on_bed | on_settled) == 0) continue;
      const uint64_t grains = cells & cells_in_set(world, strip, settling);

      for_each_bit(grains & (on_bed | on_settled), [&](int bit) {
        const Index at = first_cell(strip) + bit;
        const State state = world.state(at);
        if (world.state(step.below(at)).moving() || step.is_fluid(step.below(at))) return;
        // It does not settle on a bed one cell wide, which would build a spire.
        if (step.is_fluid(step.below(at) - 1) && step.is_fluid(step.below(at) + 1)) return;
        if (state.fall >= -1 && std::abs(state.drift) < speed_to_roll(step.spec(at))) {
          world.put_state(at, state.at_speeds(0, 0));
          settled |= bit_of(at);
        }
      });
      for_each_bit(on_bed & ~grains & cells_in_set(world, strip + down, settling), [&](int bit) {
        const Index at = first_cell(strip) + bit;
        const Index grain = step.below(at);
        const int drift =
            flowing.current.velocity(tile.first + bit / block_side).x / fine_per_speed;
        const int excess = std::abs(drift) - speed_to_roll(step.spec(grain));
        if (excess <= 0 || !step.is_liquid(at)) return;
        if (!step.dice.luck(grain, Purpose::flow).chance(fraction(excess, 48))) return;
        world.move(grain, at, world.state(grain).at_speeds(drift, -2));
      });
    }
  });
}

}  // namespace sandlot
