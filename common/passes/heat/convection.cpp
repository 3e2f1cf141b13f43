#include "common/passes/heat/convection.hpp"

#include <cstdlib>

#include "common/passes/levelling/flowing_pools.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

constexpr int least_lift = 1;
constexpr int max_rise_cells = 24;
constexpr int sure_lift = heat_per_degree;
// A current carries heat too, so its cells take a turn only so often.
constexpr int ticks_a_turn_in_current = 4;

// Water is densest at 4 °C, which is why a lake freezes from the top.
int buoyancy(const StepContext& step, Index at) {
  const int heat = step.world.heat(at);
  return step.world.material(at) == step.named.water ? std::abs(heat - from_celsius(4)) : heat;
}

void rise(const StepContext& step, Index at) {
  World& world = step.world;
  if (world.material(step.above(at)) != world.material(at)) return;
  const int lift = buoyancy(step, at) - buoyancy(step, step.above(at));
  if (lift < least_lift) return;
  step.keep_awake(at);
  Luck luck = step.dice.luck(at, Purpose::convection);
  if (!luck.chance(fraction(lift, sure_lift) * percent(70))) return;
  // It rises a row for each degree of difference. At one row a tick, conduction would cool it
  // before it had gone far.
  Index to = step.above(at);
  for (int rows = std::min(lift / heat_per_degree, max_rise_cells); rows > 0; --rows) {
    const Index over = step.above(to);
    if (world.material(over) != world.material(at) || buoyancy(step, over) >= buoyancy(step, at))
      break;
    to = over;
  }
  world.move(at, to, world.state(at));
}

}  // namespace

// From the top down, so that a cell rises once. What it displaces may sink on.
void convect(const StepContext& step, bool everywhere) {
  if (step.climate.gravity == 0) return;
  World& world = step.world;
  const Layout& layout = world.layout();
  const MaterialSet& runny = step.rules.sets().runny;
  const Rect rows =
      everywhere ? Rect{0, 0, layout.width(), layout.height()} : world.heated().rows();
  if (rows.empty() || !world.holds_any(runny)) return;
  const FlowingPools* pools = step.rules.features().currents ? step.handoffs.pools : nullptr;
  const Bitmap* carried = pools != nullptr ? &pools->carried() : nullptr;
  for (int y = rows.top; y < layout.height(); ++y) {
    const uint64_t warm = world.heated().columns_near(y);
    if (warm == 0 && y > rows.bottom) break;
    const uint64_t changed =
        world.waking().heat_stirred().columns_near(y) | world.waking().changed_columns_near(y);
    const uint64_t flowing = carried != nullptr ? carried->columns(y) : 0;
    for_each_bit(everywhere ? layout.all_columns() : warm & (changed | flowing), [&](int column) {
      const Strip strip = layout.strip(column, y);
      uint64_t cells = ~uint64_t{0};
      if (carried != nullptr && (world.tick() + column) % ticks_a_turn_in_current != 0)
        cells = ~carried->cells(strip);
      if (cells != 0) cells &= cells_in_set(world, strip, runny);
      if (cells == 0) return;
      const uint64_t uneven = unlike_heat_above(world, strip, least_lift);
      for_each_bit(cells & uneven, [&](int bit) { rise(step, first_cell(strip) + bit); });
    });
  }
}

}  // namespace sandlot
