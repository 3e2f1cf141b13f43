#include "common/passes/flow/handover.hpp"

#include <cstdlib>

#include "common/state/bulk_writer.hpp"

namespace sandlot {

void absorb_speeds(const Flowing& flowing) {
  const World& world = flowing.step.world;
  BlockFields& fields = flowing.tiles.fields();
  flowing.for_each_tile([&](const Tile& tile, const PoolTile& part) {
    if ((tile.stirred & part.carried()) == 0 && !tile.has_riders) return;
    TileCells body;
    PerBlock<Point> sums{};
    TileCells moving;
    for (int y = 0; y < block_side; ++y) {
      const Strip strip = flowing.strip_in(tile, y);
      body[y] = flowing.outline.body(strip);
      // A rider holds its block's speed, rounded by chance. To leave out those that were rounded to
      // nothing would add energy.
      moving[y] = body[y] & (tile.moving[y] | (tile.wet[y] & ~tile.runny[y]));
      const State* states = world.states(first_cell(strip));
      for_each_bit(moving[y], [&](int bit) {
        sums[bit / block_side] =
            sums[bit / block_side] + Point{states[bit].drift, states[bit].fall};
      });
    }
    const PerBlock<uint8_t> masses = count_by_block(body);
    const PerBlock<uint8_t> movers = count_by_block(moving);
    for_each_bit(blocks_with(in_any_row(moving)), [&](int block) {
      const auto blend = [&](int16_t& speed, int sum) {
        speed = static_cast<int16_t>(speed + (sum * fine_per_speed - movers[block] * speed) /
                                                 masses[block]);
      };
      blend(fields.across.speed[tile.first + block], sums[block].x);
      blend(fields.down.speed[tile.first + block], sums[block].y);
    });
  });
}

void take_speeds(const Flowing& flowing, bool stopping) {
  const BulkWriter writer(flowing.step.world);
  flowing.for_each_tile([&](const Tile& tile, const PoolTile& part) {
    if ((tile.stirred & part.carried()) == 0) return;
    for (int y = 0; y < block_side; ++y) {
      const Strip strip = flowing.strip_in(tile, y);
      const uint64_t cells =
          tile.moving[y] &
          (stopping ? cells_of(part.inside) : flowing.outline.body(strip) & tile.runny[y]);
      if (cells == 0) continue;
      State* states = writer.planes().states + first_cell(strip);
      for_each_bit(cells, [&](int bit) {
        if (flowing.step.is_loose(first_cell(strip) + bit))
          states[bit] = states[bit].at_speeds(0, 0);
      });
      writer.note_edit(strip, cells);
    }
  });
}

void release_cells(const Flowing& flowing, const Tile& tile, BlockSet blocks,
                   const TileCells& carried) {
  World& world = flowing.step.world;
  const Flow::Tile& last = flowing.step.flow.tile(tile.place);
  for (int y = 0; y < block_side; ++y) {
    const Index first = first_cell(flowing.strip_in(tile, y));
    for_each_bit(tile.runny[y] & cells_of(blocks) & ~tile.moving[y] & ~carried[y], [&](int bit) {
      const Point fine{last.rightward[bit / block_side], last.downward[bit / block_side]};
      if (std::abs(fine.x) + std::abs(fine.y) < fine_per_speed) return;
      if (!flowing.step.is_liquid(first + bit) || world.state(first + bit).moving()) return;
      world.put_state(first + bit,
                      flowing.current.with_speeds(world.state(first + bit), fine, first + bit));
    });
  }
}

}  // namespace sandlot
