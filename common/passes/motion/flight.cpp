// Splashes, jets and debris: loose cells on a ballistic arc, or skidding along the ground.
#include <cstdlib>

#include "common/passes/motion/falling.hpp"
#include "common/passes/motion/sideways.hpp"

namespace sandlot {
namespace {

constexpr Odds air_drag = one_in(10);
constexpr int min_splash_speed = 8;

}  // namespace

// Follows a line one face at a time, so that it cannot cut a corner. What is itself on the move is
// passed, not hit: a packed heap thrown by a blast would otherwise jam on itself.
Path trace(const StepContext& step, Index from, Point by) {
  Path path{.end = from};
  const Point unit{by.x < 0 ? -1 : 1, by.y < 0 ? -1 : 1};
  const Point total{std::abs(by.x), std::abs(by.y)};
  Point left = total;
  for (Index at = from; left.x > 0 || left.y > 0;) {
    const bool across = goes_across(left, total);
    const Index next = step.offset(at, across ? Point{unit.x, 0} : Point{0, unit.y});
    const Material there = step.world.material(next);
    int& remaining = across ? left.x : left.y;
    if (step.rules.is_airy(there) ||
        (step.rules.is_loose(there) && step.world.state(next).moving())) {
      at = next;
      --remaining;
      if (step.rules.is_airy(there)) path.end = at;
    } else {
      remaining = 0;
      (across ? path.hit_side : path.hit_level) = true;
    }
  }
  return path;
}

Reach gust(const StepContext& step, Index at) {
  World& world = step.world;
  State state = world.state(at);
  Luck luck = step.dice.luck(at, Purpose::sideways);
  Point by{signed_cells(state.drift, luck), 0};
  by.y = signed_cells(state.fall, luck);
  // Drag is proportional to speed, so that a burst stays round.
  for (int8_t* speed : {&state.drift, &state.fall}) {
    *speed = clamp_speed(slowed(*speed, luck.divide(std::abs(*speed), 8)));
  }
  world.move(at, trace(step, at, by).end, state);
  return max_cells_per_tick + 1;
}

Reach fly(const StepContext& step, Index at) {
  World& world = step.world;
  const Material material = world.material(at);
  State state = world.state(at);
  Luck luck = step.dice.luck(at, Purpose::sideways);

  state.fall = clamp_speed(state.fall + 1);
  Point by{signed_cells(state.drift, luck), 0};
  by.y = signed_cells(state.fall, luck);
  if (state.fall > 0) by.y = std::max(by.y, 1);
  Path path = trace(step, at, by);
  // A pool that flows takes over the speed of what runs into it.
  if ((path.hit_level || path.hit_side) && step.rules.features().currents &&
      step.flow.carries(world.layout().point(path.end)))
    path.hit_level = path.hit_side = false;

  // With momentum, a jet keeps its speed, and a thin tongue of liquid glides ahead of its pool.
  const bool glides = step.rules.features().momentum && step.rules.sets().runny.contains(material);
  int drag = luck.chance(air_drag) &&
                     (!glides || (path.hit_level && std::abs(state.drift) < min_splash_speed))
                 ? 1
                 : 0;
  if (path.hit_level) {
    if (!glides) drag = step.rules.is_liquid(material) ? 1 : 1 + std::abs(state.drift) / 3;
    state.fall =
        by.y > 0 ? land(step.rules.spec(material), state, state.fall, luck).fall : int8_t{0};
  }
  if (path.hit_side) {
    const int impact = std::abs(state.drift);
    const bool sprays = step.rules.is_liquid(material) && impact >= min_splash_speed;
    if (sprays && luck.chance(step.rules.spec(material).bounce))
      state.fall = clamp_speed(-impact * 2 / 3);
    drag = impact;
    if (const int rebound = step.rules.spec(material).rebound; rebound > 0) {
      state.drift = clamp_speed(-state.drift * rebound / 100);
      drag = 0;
    }
  }
  state.drift = clamp_speed(slowed(state.drift, drag));

  if (path.end == at) {
    world.put_state(at, state);
    step.keep_awake(at);
    return 0;
  }
  world.move(at, path.end, state);
  return max_cells_per_tick + 1;
}

}  // namespace sandlot
