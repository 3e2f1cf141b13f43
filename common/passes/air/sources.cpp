#include "common/passes/air/sources.hpp"

namespace sandlot {
namespace {

constexpr int max_puff_rise = 256;
constexpr int choking_speed = 1100;
// A stack of this many airy cells is a headspace, and not a bubble.
constexpr int min_headspace_rows = 6;

// Gas that is made under a liquid or a powder presses on the air above that, and not on its own
// bubble. Returns the cell where it does, if there is one.
std::optional<Point> headspace_over(const StepContext& step, Index at) {
  std::optional<Point> found;
  const int side = step.dice.luck(at, Purpose::air).side();
  for (int rows = 0, airy_rows = 0; rows < max_puff_rise; ++rows) {
    airy_rows = step.is_airy(at) ? airy_rows + 1 : 0;
    if (airy_rows > 0 && (!found || airy_rows == 1)) {
      const Point p = step.world.layout().point(at);
      found = is_open_to_air(step.world, p) ? std::optional(p) : std::nullopt;
    }
    if (airy_rows >= min_headspace_rows) break;
    // It slides along a sloping roof.
    const auto way_up = [&](int by) {
      return !step.is_solid(at + by) && !step.is_solid(step.above(at) + by);
    };
    if (!step.is_solid(step.above(at))) {
      at = step.above(at);
    } else if (way_up(side) || way_up(-side)) {
      at = step.above(at) + (way_up(side) ? side : -side);
    } else {
      break;
    }
  }
  return found;
}

// Brings the speed through a face a quarter of the way to `target`, if the face is open.
void speed_up(Air& air, Air::Field field, Point cell, int target, const Plane<int16_t>& ways) {
  if (cell.x < 0 || cell.y < 0) return;
  const BlockIndex at = air.layout().block_at(cell);
  if (ways[at] != 0) air.add(field, cell, (target - air.get(field, at)) / 4);
}

}  // namespace

void wake_liquid(World& world, Point tile) {
  const Index first = world.layout().index(corner_of(tile));
  world.waking().wake_now(first);
  world.waking().wake_now(first + (block_side - 1) * world.stride() *
                                      int{corner_of(tile).y + block_side <= world.size().height});
}

void add_pressure(const StepContext& step, Point cell, int amount) {
  const bool pressed = std::abs(step.air->pressure_at(cell)) >= least_pressure;
  step.air->add(Air::excess, cell, amount);
  // The air pass wakes liquid only under a pressure that it finds, and this one may now be gone.
  if (pressed) wake_liquid(step.world, tile_at(cell));
}

void release_puffs(const StepContext& step) {
  for (const Puff& puff : step.handoffs.puffs) {
    const std::optional<Point> cell = headspace_over(step, puff.at);
    if (!cell) continue;
    if (puff.sudden) {
      // What would overflow the block is released over later ticks, so a greater charge pushes for
      // longer.
      const int room = max_excess - step.air->get(Air::excess, step.air->layout().block_at(*cell));
      add_pressure(step, *cell, puff.pressure);
      step.air->add(Air::swelling, *cell, std::max(puff.pressure - room, 0));
      continue;
    }
    // Choked flow: where the air is already fast, less gas is added, so an open vessel boils
    // without bursting.
    const Point wind = step.air->velocity(*cell);
    const int room =
        std::clamp(choking_speed - std::abs(wind.x) - std::abs(wind.y), 0, air_cell_speed);
    step.air->add(Air::swelling, *cell, puff.pressure * room / air_cell_speed);
  }
  step.handoffs.puffs.clear();
}

void run_drive(const StepContext& step, const AirDrive& drive, const AirWays& ways) {
  Air& air = *step.air;
  const auto [cell, speed, pressure] = drive;
  const BlockIndex at = air.layout().block_at(cell);
  if (speed.x != 0) {
    speed_up(air, Air::rightward, cell, speed.x, ways.right);
    speed_up(air, Air::rightward, cell - Point{block_side, 0}, speed.x, ways.right);
  }
  if (speed.y != 0) {
    speed_up(air, Air::downward, cell, speed.y, ways.down);
    speed_up(air, Air::downward, cell - Point{0, block_side}, speed.y, ways.down);
  }
  // A fan with its back to a wall still blows.
  if (speed != Point{} && air.get(Air::excess, at) < 0) air.set(Air::excess, cell, 0);
  if (const int gain = (pressure - air.pressure(at)) / 16; pressure != 0 && gain != 0) {
    add_pressure(step, cell, gain);
  }
}

void vent_to_sky(Air& air, Point tile, const TileCells& open) {
  const Nibbles widths = counted(open.front());
  for (int block = 0; block < tile_blocks; ++block) {
    const Point cell = corner_of(tile) + Point{block * block_side, 0};
    // An absorbing boundary: a wave reflects least if a fully open block loses half of its
    // pressure.
    air.add(Air::excess, cell, -air.pressure_at(cell) * nibble(widths, block) / (2 * block_side));
  }
}

}  // namespace sandlot
