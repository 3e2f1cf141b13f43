#include "common/passes/motion/landing.hpp"

#include "common/passes/motion/slump.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

// A stream begins to buckle this far above the heap.
constexpr int buckling_rows = 20;
constexpr int min_buckling_speed = 3;

void buckle(const StepContext& step, Index at) {
  World& world = step.world;
  const MaterialSpec& s = step.spec(at);
  State state = world.state(at);
  if (state.fall < min_buckling_speed || state.drift != 0) return;
  Index under = step.below(at);
  for (int rows = 1; rows < buckling_rows && !step.is_solid(under) &&
                     (step.is_airy(under) || world.state(under).moving());
       ++rows)
    under = step.below(under);
  if (world.material(under) != world.material(at) || world.state(under).moving()) return;
  const auto progress = static_cast<int>(world.tick() % fold_ticks);
  const int swing = 1 + std::min(progress, fold_ticks - progress) * 2 / 3;
  // Each fold is lighter towards its end, so that it shows against the last.
  if (s.texture == Texture::smooth && !s.solvent)
    state.shade = static_cast<uint8_t>(progress * shades / fold_ticks);
  world.put_state(at, state.at_speeds(folding_side(world.tick()) * swing, state.fall));
}

}  // namespace

bool splash(const StepContext& step, Index at, State state) {
  const Index under = step.below(at);
  const MaterialSpec& s = step.spec(at);
  const Material material = step.world.material(at);
  if (!step.rules.sets().runny.contains(material) || step.world.material(under) != material ||
      step.world.state(under).fall > 0 || step.flow.carries(step.world.layout().point(under)))
    return false;
  Luck luck = step.dice.luck(at, Purpose::spray);
  // What holds together spreads less, and what is thick or oily loses more.
  const int fastest = state.fall * 2 / (3 + s.cohesion + s.drag / 8);
  const bool is_open = step.is_airy(at + 1);
  const int side = is_open != step.is_airy(at - 1) ? (is_open ? 1 : -1) : luck.side();
  const int outwards = luck.between(1, std::max(fastest, 1));
  const int highest = 2 + static_cast<int>(state.fall * s.bounce.value / always.value);
  const int upwards = luck.chance(s.bounce) ? luck.between(2, highest) : 0;
  step.world.put_state(at, state.at_speeds(side * outwards, -upwards));
  return true;
}

void fold_thick_streams(const StepContext& step, bool everywhere) {
  const World& world = step.world;
  const MaterialSet& thick = step.rules.sets().thick;
  if (step.climate.gravity == 0 || !world.holds_any(thick)) return;
  const Layout& layout = world.layout();
  for (int y = layout.height() - 1; y >= 0; --y) {
    for_each_bit(everywhere ? layout.all_columns() : world.waking().changed_columns_near(y),
                 [&](int column) {
                   const Strip strip = layout.strip(column, y);
                   uint64_t cells = cells_in_set(world, strip, thick);
                   if (cells != 0) cells &= airy_cells(world, strip + layout.strip_stride());
                   for_each_bit(cells, [&](int bit) { buckle(step, first_cell(strip) + bit); });
                 });
  }
}

}  // namespace sandlot
