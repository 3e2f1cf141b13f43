#include "common/passes/retired/cell_flow/spray.hpp"

#include <cstdlib>

#include "common/passes/motion/sideways.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

constexpr int min_spraying_speed = 3;
// A drop starts this far above the surface, so that it is outside the pool's fringe.
constexpr int leap_cells = 2 * block_side - 1;

}  // namespace

void throw_spray(const StepContext& step, const CellTile& tile, const Bitmap& carried,
                 const Bitmap& trapped_air) {
  World& world = step.world;
  const int down = world.layout().strip_stride();
  for (Strip strip = tile.strip; strip < tile.strip + block_side * down; strip += down) {
    const uint64_t open =
        carried.cells(strip) & airy_cells(world, strip - down) & ~trapped_air.cells(strip - down);
    if (open == 0) continue;
    for_each_bit(open & cells_in_set(world, strip, step.rules.sets().runny), [&](int bit) {
      const Index at = first_cell(strip) + bit;
      const State state = world.state(at);
      // Upward speed makes spray. Sideways speed counts for a quarter as much, or a third in a thin
      // sheet.
      const bool thin = step.is_solid(step.offset(at, {0, block_side}));
      const int excess = std::abs(state.drift) / (thin ? 3 : 4) -
                         std::min<int>(state.fall, thin ? 0 : max_speed) - min_spraying_speed;
      if (excess <= 0) return;
      Luck luck = step.dice.luck(at, Purpose::spray);
      if (!luck.chance(fraction(excess, 12) * step.spec(at).bounce)) return;
      const int sideways = luck.between(-3, 3);
      const Index to = trace(step, at, {sideways, -leap_cells}).end;
      const int upward = luck.between(0, 4);
      world.move(at, to, state.at_speeds(state.drift + sideways, state.fall - upward));
    });
  }
}

}  // namespace sandlot
