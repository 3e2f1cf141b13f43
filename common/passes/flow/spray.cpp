#include "common/passes/flow/spray.hpp"

#include <cstdlib>

#include "common/passes/motion/sideways.hpp"

namespace sandlot {
namespace {

constexpr int min_spraying_speed = 2;
// So much faster again, a cell leaves as often as its material bounces.
constexpr int sure_spraying_speed = 6;
// A drop starts this far above the surface, so that it is outside the pool's fringe.
constexpr int leap_cells = 2 * block_side - 1;

}  // namespace

void throw_spray(const Flowing& flowing) {
  const StepContext& step = flowing.step;
  World& world = step.world;
  const int down = world.layout().strip_stride();
  flowing.for_each_tile([&](const Tile& tile, const PoolTile& part) {
    if (part.changing == 0 || !part.lively) return;
    for (int y = 0; y < block_side; ++y) {
      const Strip strip = flowing.strip_in(tile, y);
      const uint64_t tops = flowing.outline.target(strip) & flowing.outline.dry(strip - down);
      for_each_bit(tops, [&](int bit) {
        const Index at = first_cell(strip) + bit;
        const Point fine = flowing.current.velocity(tile.first + bit / block_side);
        // Upward speed makes spray. Sideways speed counts for a quarter as much. A thin sheet
        // sprays even as it sinks.
        const bool thin = step.is_solid(step.offset(at, {0, block_side}));
        const int excess = std::abs(fine.x) / 4 - (thin ? std::min(fine.y, 0) : fine.y) -
                           min_spraying_speed * fine_per_speed;
        if (excess <= 0 || !step.rules.sets().runny.contains(world.material(at))) return;
        Luck luck = step.dice.luck(at, Purpose::spray);
        if (!luck.chance(fraction(excess, sure_spraying_speed * fine_per_speed) *
                         step.spec(at).bounce))
          return;
        const int sideways = luck.between(-3, 3);
        const Index to = trace(step, at, {sideways, -leap_cells}).end;
        const int upward = luck.between(0, 4);
        const Point thrown = fine + Point{sideways * fine_per_speed, -upward * fine_per_speed};
        world.move(at, to, flowing.current.with_speeds(world.state(at), thrown, at));
      });
    }
  });
}

void hold_surface(const Flowing& flowing) {
  World& world = flowing.step.world;
  const int down = world.layout().strip_stride();
  const Outline& outline = flowing.outline;
  flowing.for_each_tile([&](Tile& tile, const PoolTile& part) {
    if ((part.changing | part.fringe | flowing.tiles.below(tile).fringe) == 0) return;
    for (int y = 0; y < block_side; ++y) {
      const Strip strip = flowing.strip_in(tile, y);
      const uint64_t sides = outline.dry(strip) << 1 | outline.dry(strip) >> 1 |
                             outline.dry(strip - 1) >> 63 | outline.dry(strip + 1) << 63;
      const uint64_t held = outline.target(strip) & (sides | outline.dry(strip + down));
      if (held != 0) world.waking().end_turns(strip, held);
    }
  });
}

}  // namespace sandlot
