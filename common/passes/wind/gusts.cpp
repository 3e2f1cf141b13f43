// Drag on an airborne cell grows with the square of the wind's speed, and is divided by the cell's
// density. On the ground, wind above a threshold lifts grains, which hop downwind (saltation) and
// build dunes. On a liquid it raises ripples.
#include "common/passes/vector/tile_scan.hpp"
#include "common/passes/wind/wind.hpp"

namespace sandlot {
namespace {

// Slower air than this pushes nothing loose.
constexpr int least_gust = 256;
constexpr int rippling_speed = 600;
constexpr int spraying_speed = 2600;
constexpr int ripple_length = 48;
// A whole number of ripples, which keeps a ripple's phase from being negative.
constexpr int ripple_bias = 2048 * ripple_length;
static_assert(ripple_bias >= max_world_side + ripple_length);
// Any slower, and the flow pass would take the pool to be at rest.
constexpr int least_ripple_speed = 3;
constexpr int ripple_depth = 6;

int lifting_speed(const MaterialSpec& grain) {
  return 100 + grain.density / 2 + 400 * grain.cohesion;
}

// In a cell's units of speed, which are 0.4 cells a tick.
int as_cell_speed(int wind) { return wind * 5 / (2 * air_cell_speed); }

int dragged(int speed, int wind, int density, Luck& luck) {
  const int sign = wind < 0 ? -1 : 1;
  const int lag = std::abs(as_cell_speed(wind)) + 1 - speed * sign;
  if (lag <= 0 || std::abs(wind) < least_gust) return speed;
  const int gain = luck.divide(std::min(lag, max_speed) * std::abs(wind) / 16, density);
  return speed + sign * std::min(gain, lag);
}

void drag(const StepContext& step, Index at, Point wind, Luck& luck) {
  const State state = step.world.state(at);
  const int density = std::max(step.spec(at).density, 100);
  const int drift = dragged(state.drift, wind.x, density, luck);
  // Only an upward speed counts here: a falling cell's is already relative to the air.
  const int fall =
      dragged(std::min<int>(state.fall, 0), wind.y, density, luck) - std::min<int>(state.fall, 0);
  step.world.put_state(at, state.at_speeds(drift, state.fall + fall));
}

// Throws a cell up into the wind, the more readily the more that is over `threshold`.
void lift(const StepContext& step, Index at, Point wind, int threshold, Luck& luck) {
  const int speed = std::abs(wind.x) + std::abs(wind.y) / 2;
  if (speed <= threshold ||
      !luck.chance(fraction(speed - threshold, 5 * threshold) * step.spec(at).flow))
    return;
  const int forwards = as_cell_speed(wind.x * 3 / 4) + (wind.x < 0 ? -1 : 1);
  const int upwards = luck.between(3, 5 + as_cell_speed(speed) / 2);
  step.world.put_state(at, step.world.state(at).at_speeds(forwards, -upwards));
}

// Gusts travel over the water in patches, and each heaps a little of it up in front.
void ripple(const StepContext& step, Index at, int x, int wind) {
  const int side = wind < 0 ? -1 : 1;
  const auto travelled = static_cast<int>(step.world.tick() % ripple_length);
  const int phase = (side * x + ripple_bias - travelled) % ripple_length;
  if (std::abs(wind) < rippling_speed || phase >= ripple_length / 4) return;
  const int speed = least_ripple_speed + std::abs(as_cell_speed(wind));
  const Material liquid = step.world.material(at);
  for (int depth = 0; depth < ripple_depth && step.world.material(at) == liquid;
       ++depth, at = step.below(at)) {
    const State state = step.with_current(at);
    if (state.drift * side < speed)
      step.world.put_state(at, state.at_speeds(speed * side, state.fall));
  }
}

void push_strip(const StepContext& step, const AirPass& air, int column, int y) {
  World& world = step.world;
  const Strip strip = world.layout().strip(column, y);
  const uint64_t exposed = y == 0 ? 0 : air.breeze_in(column, y - 1).open;
  const uint64_t beside = widened(air.breeze_in(column, y).open);
  const uint64_t touched = (exposed | beside) & ~airy_cells(world, strip);
  if (touched == 0) return;
  const uint64_t loose = touched & cells_in_set(world, strip, step.rules.sets().loose);
  if (loose == 0) return;
  const uint64_t in_the_air = loose & airy_cells(world, strip + world.layout().strip_stride());

  for_each_bit(in_the_air | (loose & exposed), [&](int bit) {
    const Index at = first_cell(strip) + bit;
    const Point p{column * strip_cells + bit, y};
    const MaterialSpec& s = step.spec(at);
    Luck luck = step.dice.luck(at, Purpose::air);
    if ((in_the_air & bit_of(at)) != 0 || step.climate.gravity == 0) {
      if (s.flutter == 0) drag(step, at, step.air->velocity(p), luck);
      return;
    }
    // The air that touches the ground is slowed by it, so the wind is taken from a little above.
    const bool clear = y >= block_side && step.is_airy(step.offset(at, {0, -2})) &&
                       step.is_airy(step.offset(at, {0, -3}));
    const Point wind = step.air->velocity(p - Point{0, clear ? 3 : 1});
    if (s.phase == Phase::powder) return lift(step, at, wind, lifting_speed(s), luck);
    if (step.rules.sets().runny.contains(world.material(at)) &&
        std::abs(wind.x) > 3 * std::abs(wind.y))
      ripple(step, at, p.x, wind.x);
    lift(step, at, wind, spraying_speed * s.density / 1000, luck);
  });
}

}  // namespace

void push_loose_cells(const StepContext& step, const AirPass& air) {
  if (!step.world.holds_any(step.rules.sets().loose)) return;
  const Rect rows = air.windy_rows();
  for (int y = rows.top; y <= std::min(rows.bottom, step.world.size().height - 1); ++y) {
    for_each_bit(air.windy_columns(y) | air.windy_columns(std::max(y - 1, 0)),
                 [&](int column) { push_strip(step, air, column, y); });
  }
}

}  // namespace sandlot
