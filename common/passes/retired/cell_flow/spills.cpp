#include "common/passes/retired/cell_flow/spills.hpp"

#include <cstdlib>
#include <optional>
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

// A hole is looked for this many cells to each side, and this many rows up and down.
constexpr int window_cells = 15;
constexpr int window_rows = 11;
static_assert(window_rows < Layout::spare_rows, "the window is read with no check of its bounds");
constexpr Odds hole_rises = one_in(4);

// A row of the window has the cell that is searched from in its middle bit.
using Window = std::array<uint32_t, 2 * window_rows + 1>;

// The cells of the window that are at each distance, counted along rows and columns.
constexpr auto rings = [] {
  std::array<Window, window_cells + window_rows + 1> by_distance{};
  for (int y = -window_rows; y <= window_rows; ++y) {
    for (int x = -window_cells; x <= window_cells; ++x) {
      by_distance[std::max(x, -x) + std::max(y, -y)][window_rows + y] |= 1U << (window_cells + x);
    }
  }
  return by_distance;
}();

// The offset of the nearest of `holes` in the window. Of equals it is the highest, and with `lean`
// the one to the right. The places of holes are unpredictable, so this has no branches on them.
//
// Each row's holes are shifted away from the middle by as much as the row is above or below it.
// All rows can then be merged, and the nearest bit left is at the nearest hole's distance.
std::optional<Point> nearest_in_window(const Bitmap& holes, Index from, int stride, bool lean) {
  constexpr uint32_t half = (2U << window_cells) - 1;
  const Index left = from - window_cells;
  const auto row_at = [&](int y) {
    return static_cast<uint32_t>(holes.cells_from((left & ~7) + y * stride) >> (left & 7));
  };
  Window window;
  uint32_t rights = 0;
  uint32_t lefts = 0;
#pragma GCC unroll 12
  for (int y = 0; y <= window_rows; ++y) {
    const uint32_t pair =
        (window[window_rows - y] = row_at(-y)) | (window[window_rows + y] = row_at(y));
    rights |= (pair >> window_cells & half) << y;
    lefts |= pair << (31 - window_cells) >> y;
  }
  if ((rights | lefts) == 0) return std::nullopt;
  const int distance = std::min(std::countr_zero(rights), std::countl_zero(lefts));
  uint32_t rows = 0;
#pragma GCC unroll 24
  for (size_t y = 0; y < window.size(); ++y)
    rows |= uint32_t{(window[y] & rings[distance][y]) != 0} << y;
  const int y = std::countr_zero(rows) - window_rows;
  const int x = distance - std::abs(y);
  const uint32_t row = window[window_rows + y];
  const int right = row >> (window_cells + x) & (uint32_t{lean} | ~(row >> (window_cells - x))) & 1;
  return Point{x * (2 * right - 1), y};
}

// Whether the way along the row and then the column is free of solids.
bool is_in_reach(const World& world, Index from, Point by) {
  const Material* along = world.materials(from + std::min(by.x, 0));
  const Material* down = world.materials(from + by.x + std::min(by.y, 0) * world.stride());
  uint8_t heaviest = 0;
  const auto width = static_cast<uint8_t>(std::abs(by.x));
#pragma GCC unroll 1
  for (uint8_t x = 0; x <= window_cells; ++x)
    heaviest = std::max<uint8_t>(heaviest, id_of(along[x]) & -int{x <= width});
  const int last = std::abs(by.y) * world.stride();
#pragma GCC unroll 12
  for (int y = 0; y <= window_rows; ++y)
    heaviest = std::max<uint8_t>(heaviest, id_of(down[std::min(y * world.stride(), last)]));
  return heaviest < world.rules().first_solid_id();
}

void lay_drop(const StepContext& step, Index at, const LiftedCell& drop) {
  BulkWriter(step.world).lay(at, drop);
  step.end_turn(at);
}

// The first empty cell in a straight line through loose ones, or 0.
Index empty_in_line(const StepContext& step, Index at, int by, const Bitmap& trapped_air) {
  do at += by;
  while (step.is_loose(at) && !trapped_air.test(at));
  return step.world.material(at) == Material::empty && !trapped_air.test(at) ? at : 0;
}

}  // namespace

void Spills::put_back(const StepContext& step, SpilledDrops& drops, const Bitmap& carried,
                      const Bitmap& trapped_air) {
  World& world = step.world;
  // Earlier drops get the nearer holes, so the order is reversed at random to favour neither side.
  if (step.dice.luck(0, Purpose::flow).side() > 0) std::reverse(drops.begin(), drops.end());
  find_holes(world, carried);

  // Drops with a hole nearby are placed first, so that the others cannot take those holes.
  std::erase_if(drops, [&](const auto& drop) {
    const Index hole = nearest_hole(world, drop.first, drop.second.cell.material);
    if (hole == 0) return false;
    holes_.remove(hole);
    lay_drop(step, hole, drop.second);
    return true;
  });

  for (const auto& [from, drop] : drops) put_on_top(step, from, drop, trapped_air);
  drops.clear();
  search_.forget();
  let_holes_rise(step, carried);
  holes_.clear();
}

// A drop that found no hole goes on top of its own kind, and any lighter liquid there goes on up.
void Spills::put_on_top(const StepContext& step, Index from, LiftedCell drop,
                        const Bitmap& trapped_air) {
  World& world = step.world;
  Index to = from;
  for (; step.is_loose(to) && !trapped_air.test(to); to = step.above(to)) {
    if (!step.rules.sets().runny.contains(world.material(to)) ||
        world.material(to) >= drop.cell.material)
      continue;
    const LiftedCell lighter = BulkWriter(world).lift(to);
    lay_drop(step, to, std::exchange(drop, lighter));
  }
  if (trapped_air.test(to) || world.material(to) != Material::empty) {
    const int side = step.dice.luck(from, Purpose::flow).side();
    to = 0;
    for (const int by : {side, -side, world.stride()}) {
      if (to == 0) to = empty_in_line(step, from, by, trapped_air);
    }
    if (to == 0) to = nearest_empty(world, from, trapped_air);
  }
  holes_.remove(to);
  lay_drop(step, to, drop);
}

void Spills::find_holes(const World& world, const Bitmap& carried) {
  carried.for_each_strip([&](Strip strip, uint64_t cells) {
    if (const uint64_t holes = cells & empty_under_runny(world, strip)) holes_.add(strip, holes);
  });
}

// It takes only a hole that is under the drop's own material, so that oil and water do not mix by
// this.
Index Spills::nearest_hole(const World& world, Index from, Material material) const {
  const bool lean = ((from + world.tick()) & 1) != 0;
  const std::optional<Point> by = nearest_in_window(holes_, from, world.stride(), lean);
  if (!by) return 0;
  const Index hole = from + by->x + by->y * world.stride();
  return world.material(hole - world.stride()) == material && is_in_reach(world, from, *by) ? hole
                                                                                            : 0;
}

// An empty cell can always be reached: the drop left one behind, and no cell has crossed a solid
// since. The search enters trapped air only once it has tried everywhere else.
Index Spills::nearest_empty(const World& world, Index from, const Bitmap& trapped_air) {
  const Material* materials = world.materials(0);
  const MaterialSet& swimmers = world.rules().sets().swimmers;
  const auto is_open = [&, materials, solid = world.rules().first_solid_id()](Index at) {
    if (id_of(materials[at]) >= solid && !swimmers.contains(materials[at])) return false;
    if (!trapped_air.test(at)) return true;
    search_.put_off(at);
    return false;
  };
  const auto is_empty = [materials](Index at) { return materials[at] == Material::empty; };
  if (!search_.has_reached(from)) search_.start(from);
  for (;; search_.resume()) {
    const Index at = search_.take(world.layout().padded_cells(), is_open, is_empty);
    if (at != 0) return at;
  }
}

// By chance, a lone hole changes places with the top of the liquid over it. The rest stay for a
// later drop to fill.
void Spills::let_holes_rise(const StepContext& step, const Bitmap& carried) {
  World& world = step.world;
  holes_.for_each_strip([&](Strip strip, uint64_t cells) {
    for_each_bit(cells, [&](int bit) {
      const Index hole = first_cell(strip) + bit;
      if (step.is_airy(step.below(hole)) || (step.is_airy(hole - 1) && step.is_airy(hole + 1)))
        return;
      if (!step.dice.luck(hole, Purpose::ripple).chance(hole_rises)) return;
      const Material material = world.material(step.above(hole));
      if (!step.rules.is_liquid(material)) return;
      Index top = step.above(hole);
      const State current = world.state(top);
      while (world.material(step.above(top)) == material && carried.test(step.above(top))) {
        top = step.above(top);
      }
      world.move(top, hole, world.state(top).at_speeds(current.drift, current.fall));
    });
  });
}

}  // namespace sandlot
