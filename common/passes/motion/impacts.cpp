#include "common/passes/motion/impacts.hpp"

#include "common/passes/levelling/bodies.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

// Grains in one row that are no further apart are one body.
constexpr int max_body_gap = 12;
constexpr int min_body_cells = 6;
// A wider body digs no crater, since the bed could not be thrown clear of it.
constexpr int max_body_cells = 96;
constexpr int min_bed_rows = 8;
constexpr int deepest_cells = 14;

// The top of the bed that a falling grain will reach in this tick, or 0.
Index bed_under(const StepContext& step, Index at) {
  for (int rows = 0; rows < max_cells_per_tick + 1; ++rows) {
    at = step.below(at);
    if (step.is_airy(at) || step.world.state(at).moving()) continue;
    return step.is_powder(at) && step.is_powder(step.offset(at, {0, min_bed_rows})) ? at : 0;
  }
  return 0;
}

// Throws the bed out from under a body whose row runs from `first` to `last`, to its nearer side.
void dig(const StepContext& step, Index first, Index last) {
  World& world = step.world;
  const int width = last - first + 1;
  for (Index at = first - max_body_gap; at <= last + max_body_gap; ++at) {
    if (step.is_solid(at)) return;
  }
  for (Index at = first; at <= last; ++at) {
    Luck luck = step.dice.luck(at, Purpose::impact);
    const int from_left = 2 * (at - first) + 1;
    const int side = from_left == width ? luck.side() : (from_left < width ? -1 : 1);
    const int bowl = from_left * (2 * width - from_left);
    int depth = 2 + std::min(deepest_cells, width) * bowl / (width * width);
    const Index bed = bed_under(step, at);
    if (bed == 0) continue;
    // The front of the body bursts outwards with it.
    for (Index grain = at; depth > 0 && (grain < bed || step.is_powder(grain));
         grain = step.below(grain)) {
      if (grain >= bed) --depth;
      if (!step.is_powder(grain)) continue;
      Index to = (side < 0 ? first : last) + side * luck.between(1, max_body_gap);
      for (int rows = 0; rows < 2 * deepest_cells && step.is_loose(to); ++rows) to = step.above(to);
      if (!step.is_airy(to)) continue;
      const int outwards = luck.between(2, 8);
      const int upwards = luck.between(3, 11);
      world.move(grain, to, world.state(grain).at_speeds(side * outwards, -upwards),
                 Turn::continues);
    }
  }
}

}  // namespace

// A body that is fast and dense fills every row that it crosses, so few rows need be looked at.
void dig_craters(const StepContext& step, bool everywhere) {
  if (step.climate.gravity == 0) return;
  const World& world = step.world;
  const Layout& layout = world.layout();
  for (int y = (layout.height() - 1) / max_cells_per_tick * max_cells_per_tick; y >= 0;
       y -= max_cells_per_tick) {
    const uint64_t changed = world.waking().changed_columns_near(y);
    std::vector<Run> bodies;
    Run body;
    int grains = 0;
    const auto end_body = [&] {
      const int width = body.last - body.first + 1;
      if (grains >= min_body_cells && width <= max_body_cells && grains * 5 >= width * 2)
        bodies.push_back(body);
    };
    for_each_bit(everywhere ? layout.all_columns() : changed, [&](int column) {
      const Strip strip = layout.strip(column, y);
      for_each_bit(plummeting_grains(world, strip), [&](int bit) {
        const Index at = first_cell(strip) + bit;
        if (grains == 0 || at > body.last + max_body_gap) {
          end_body();
          body.first = at;
          grains = 0;
        }
        body.last = at;
        ++grains;
      });
    });
    end_body();
    for (const auto [first, last] : bodies) dig(step, first, last);
  }
}

}  // namespace sandlot
