#include "common/passes/retired/cell_flow/silt.hpp"

#include <cstdlib>

#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

// The sideways speed that keeps a grain rolling along the bed.
int speed_to_roll(const MaterialSpec& grain) {
  return grain.phase == Phase::powder ? 3 + grain.density / 800 + grain.grip : max_speed;
}

}  // namespace

void settle_and_scour(const StepContext& step, const CellTile& tile, const Bitmap& carried) {
  World& world = step.world;
  const MaterialSets& sets = step.rules.sets();
  const int down = world.layout().strip_stride();
  uint64_t settled = 0;  // in the row below
  for (Strip strip = tile.strip + (block_side - 1) * down; strip >= tile.strip; strip -= down) {
    const uint64_t cells = carried.cells(strip);
    const uint64_t on_bed = cells & ~carried.cells(strip + down);
    const uint64_t grains = cells == 0 ? 0 : cells & cells_in_set(world, strip, sets.settling);
    const uint64_t on_settled = std::exchange(settled, 0);
    if ((grains | on_bed) == 0) continue;
    const uint64_t on_grains = cells_in_set(world, strip + down, sets.settling);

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
    for_each_bit(on_bed & on_grains & ~grains, [&](int bit) {
      const Index at = first_cell(strip) + bit;
      const Index grain = step.below(at);
      const State current = world.state(at);
      const int excess = std::abs(current.drift) - speed_to_roll(step.spec(grain));
      if (excess <= 0 || !step.is_liquid(at)) return;
      if (!step.dice.luck(grain, Purpose::flow).chance(fraction(excess, 48))) return;
      world.move(grain, at, world.state(grain).at_speeds(current.drift, -2));
    });
  }
}

}  // namespace sandlot
