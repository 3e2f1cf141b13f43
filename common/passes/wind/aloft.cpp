// Airborne cells that flutter, or that coast in weak gravity. Rows are taken from the bottom up,
// and a cell on an airborne one is airborne too, so a clump comes down whole.
#include "common/passes/motion/falling.hpp"
#include "common/passes/motion/sideways.hpp"
#include "common/passes/sweep/rows.hpp"
#include "common/passes/vector/tile_scan.hpp"
#include "common/passes/wind/wind.hpp"

namespace sandlot {
namespace {

constexpr Odds weightless_drag = one_in(90);
constexpr int sway_ticks = 64;
constexpr int sway_speed = 400;

// The sideways speed of a falling flake: a triangle wave, whose phase comes from its shade.
int sway(const World& world, State state) {
  const int phase =
      static_cast<int>((world.tick() + state.shade * sway_ticks / shades) % sway_ticks);
  return (std::abs(2 * phase - sway_ticks) - sway_ticks / 2) * sway_speed / (sway_ticks / 2);
}

// A light cell is advected by the wind and sinks at its terminal speed. Drag soon takes any speed
// that it was thrown with.
void flutter(const StepContext& step, Index at, Point wind) {
  World& world = step.world;
  State state = world.state(at);
  // The cells of a clump share their luck and do not sway, and so go as one.
  const bool clumps = step.spec(at).cohesion > 0;
  Luck luck = step.dice.luck(clumps ? 0 : at, Purpose::sideways);
  constexpr int per_unit = air_cell_speed * 2 / 5;
  const int sinking = step.spec(at).flutter * step.climate.gravity / normal_gravity;
  const bool free = sinking > 0 && !clumps && step.is_airy(step.below(at));
  Point by{
      cells_on_the_wind(wind.x + state.drift * per_unit + (free ? sway(world, state) : 0), luck),
      0};
  by.y = cells_on_the_wind(wind.y + state.fall * per_unit + sinking, luck);
  const Path path = trace(step, at, by);
  const auto after_drag = [&](int speed, bool hit) {
    return hit ? 0 : slowed(speed, luck.divide(std::abs(speed), 6));
  };
  const int drift = after_drag(state.drift, path.hit_side);
  world.move(at, path.end, state.at_speeds(drift, after_drag(state.fall, path.hit_level)));
}

// Ballistic flight, like fly(), in weak gravity. All cells gain speed in the same ticks and round
// their fall alike, so they stay together.
void coast(const StepContext& step, Index at) {
  World& world = step.world;
  State state = world.state(at);
  const int gravity = step.climate.gravity;
  Luck luck = step.dice.luck(at, Purpose::sideways);
  Luck shared = step.dice.luck(0, Purpose::column);
  state.fall = clamp_speed(state.fall + int{world.tick() % normal_gravity < gravity});
  const Path path =
      trace(step, at, {signed_cells(state.drift, luck), signed_cells(state.fall, shared)});
  if (path.hit_side) state.drift = clamp_speed(-state.drift / 4);
  if (path.hit_level) {
    state = gravity > 0 && state.fall > 0 ? land(step.spec(at), state, state.fall, luck)
                                          : state.at_speeds(state.drift, -state.fall / 4);
  }
  if (luck.chance(gravity == 0 ? weightless_drag : one_in(30))) {
    state = state.at_speeds(slowed(state.drift, 1), slowed(state.fall, int{gravity == 0}));
  }
  world.move(at, path.end, state);
}

// Takes the cells of the strip below that were aloft, and returns this strip's.
uint64_t float_strip(const StepContext& step, const AirPass& air, int column, int y,
                     uint64_t aloft_below) {
  World& world = step.world;
  const int gravity = step.climate.gravity;
  const MaterialSets& sets = step.rules.sets();
  const Strip strip = world.layout().strip(column, y);
  const uint64_t cells =
      cells_in_set(world, strip, gravity < normal_gravity ? sets.loose : sets.fluttering) &
      ~world.waking().moved().cells(strip);
  if (cells == 0) return 0;
  const uint64_t windy = air.breeze_in(column, y).blocks;
  uint64_t aloft = cells & (aloft_below | airy_cells(world, strip + world.layout().strip_stride()));
  if (gravity == 0)
    aloft = windy == 0 ? 0 : cells & windy & cells_in_set(world, strip, sets.fluttering);
  // A cell with an upward speed is airborne. One that skids along the ground is left to the motion
  // pass, unless there is no gravity.
  for_each_bit(moving_cells(world, strip, cells & ~aloft), [&](int bit) {
    if (gravity == 0 || world.state(first_cell(strip) + bit).fall < 0) aloft |= bit_of(bit);
  });

  const bool from_the_right = row_direction(step, y) < 0;
  for (uint64_t left = aloft; left != 0; left &= ~world.waking().moved().cells(strip)) {
    const int bit = from_the_right ? 63 - std::countl_zero(left) : std::countr_zero(left);
    const Index at = first_cell(strip) + bit;
    if (step.spec(at).flutter == 0) {
      coast(step, at);
    } else {
      flutter(step, at,
              (windy & bit_of(bit)) == 0 ? Point{}
                                         : step.air->velocity({column * strip_cells + bit, y}));
    }
  }
  return aloft;
}

}  // namespace

void float_loose_cells(const StepContext& step, const AirPass& air, bool everywhere) {
  const World& world = step.world;
  const Layout& layout = world.layout();
  const MaterialSets& sets = step.rules.sets();
  if (!world.holds_any(step.climate.gravity < normal_gravity ? sets.loose : sets.fluttering))
    return;
  // For each column, the last strip that was visited and its cells that were aloft.
  std::array<std::pair<int, uint64_t>, max_world_side / strip_cells> last{};
  const auto float_row = [&](int y, uint64_t columns) {
    for_each_bit(columns, [&](int column) {
      const auto [row, aloft] = last[column];
      last[column] = {y, float_strip(step, air, column, y, row == y + 1 ? aloft : 0)};
    });
  };
  if (!everywhere && step.climate.gravity != 0)
    return for_each_awake_row(world,
                              [&](int y) { float_row(y, world.waking().changed_columns_near(y)); });
  for (int y = layout.height() - 1; y >= 0; --y)
    float_row(y, everywhere ? layout.all_columns()
                            : world.waking().changed_columns_near(y) | air.windy_columns(y));
}

}  // namespace sandlot
