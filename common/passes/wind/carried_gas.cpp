// Advection of gases: one in a breeze moves with it, on top of its own random walk. Those in front
// go first, so that a dense gas moves as one and does not wait for itself.
#include "common/passes/displacement.hpp"
#include "common/passes/motion/sideways.hpp"
#include "common/passes/vector/tile_scan.hpp"
#include "common/passes/wind/wind.hpp"

namespace sandlot {
namespace {

// The furthest empty cell on the way, or else the furthest of another gas that is still to move. It
// slides along whatever it meets.
Index landing_place(const StepContext& step, Index from, Point by) {
  const World& world = step.world;
  const Point unit{by.x < 0 ? -1 : 1, by.y < 0 ? -world.stride() : world.stride()};
  const Point total{std::abs(by.x), std::abs(by.y)};
  // Nearly all go a cell or two, into empty air.
  const Index end = step.offset(from, by);
  const Index first = from + (by.y != 0 ? unit.y : unit.x);
  if ((int{total.x + total.y <= 2} & int{world.material(end) == Material::empty} &
       int{lets_air_through(world, first)}) != 0)
    return end;

  Index free = from;
  Index taken = from;
  Point left = total;
  for (Index at = from; left.x > 0 || left.y > 0;) {
    const bool across = goes_across(left, total);
    const Index next = at + (across ? unit.x : unit.y);
    const Material there = world.material(next);
    int& remaining = across ? left.x : left.y;
    if (!lets_air_through(world, next)) {
      remaining = 0;
      continue;
    }
    --remaining;
    at = next;
    if (there == Material::empty) {
      free = at;
    } else if (there != world.material(from) && step.rules.is_airy(there) && !step.has_moved(at)) {
      taken = at;
    }
  }
  return free != from ? free : taken;
}

void carry(const StepContext& step, Index at, Point wind) {
  World& world = step.world;
  State state = world.state(at);
  const MaterialSpec& s = step.spec(at);
  Luck luck = step.dice.luck(at, Purpose::sideways);
  Point by;
  if (luck.chance(s.flow)) by = wander(step, s, luck);
  // Its random walk is shorter than in still air, or diffusion would hide the eddies.
  by.x *= luck.below(2);
  // A cross wind lays a flame flat.
  by.y *=
      int{luck.below(2 * air_cell_speed) >= std::min(std::abs(wind.x) * 2, air_cell_speed * 3 / 2)};
  by.x += cells_on_the_wind(wind.x, luck);
  by.y += cells_on_the_wind(wind.y, luck);
  step.spend(1);
  if (s.lifetime.ticks == 0) state.life = std::max<uint8_t>(state.life, calm_life);
  world.move(at, landing_place(step, at, by), state);
}

// Carries the gases in some `columns` of a row. With `only_rising`, it leaves those in a
// downdraught, and returns the columns that have any.
uint64_t carry_row(const StepContext& step, const AirPass& air, int y, uint64_t columns,
                   bool only_rising) {
  uint64_t left = 0;
  if (step.is_spent()) return left;
  const World& world = step.world;
  struct Waiting {
    Index at;
    Point wind;
  };
  std::array<Waiting, strip_cells> rightwards;
  for_each_bit(columns, [&](int column) {
    const Strip strip = world.layout().strip(column, y);
    const uint64_t waiting = air.breeze_in(column, y).open & ~world.waking().moved().cells(strip);
    if (waiting == 0) return;
    int count = 0;
    for_each_bit(waiting & cells_in_set(world, strip, step.rules.sets().windborne), [&](int bit) {
      const Index at = first_cell(strip) + bit;
      if (world.state(at).moving() || step.has_moved(at)) return;
      const Point wind = step.air->velocity({column * strip_cells + bit, y});
      if (only_rising && wind.y > 0) {
        left |= uint64_t{1} << column;
      } else if (wind.x > 0) {
        rightwards[count++] = {at, wind};
      } else {
        carry(step, at, wind);
      }
    });
    while (count > 0) {
      const auto [at, wind] = rightwards[--count];
      if (!step.has_moved(at)) carry(step, at, wind);
    }
  });
  return left;
}

}  // namespace

void carry_gases(const StepContext& step, const AirPass& air) {
  if (!step.world.holds_any(step.rules.sets().windborne)) return;
  const Rect rows = air.windy_rows();
  std::vector<uint64_t> sinking(rows.height());
  for (int y = rows.top; y < rows.bottom; ++y)
    sinking[y - rows.top] = carry_row(step, air, y, air.windy_columns(y), true);
  for (int y = rows.bottom - 1; y >= rows.top; --y) {
    if (sinking[y - rows.top] != 0) carry_row(step, air, y, sinking[y - rows.top], false);
  }
}

}  // namespace sandlot
