// Gases take a random walk, with a bias upwards or downwards. This is what they do in still air.
//
// One that lasts for ever must still be able to rest, so its life counts how lively it is. At
// first it wanders every way and fills its vessel; then only sideways and towards where its weight
// takes it; and at last it lies still, as a flat layer, until it finds a way on.
#include <cstdlib>

#include "common/passes/motion/sideways.hpp"

namespace sandlot {
namespace {

constexpr Odds calms_down = one_in(4);
constexpr Size eddy{6, 10};

// -1, 0 or 1, shared by a patch that drifts upwards. Under rules without air, it draws flames into
// tongues.
int eddy_at(const StepContext& step, Index at) {
  const Point p = step.world.layout().point(at);
  const auto rise = static_cast<int>(step.world.tick() % 65536) / 2;
  const int band = (p.y + rise) / eddy.height;
  const auto patch = static_cast<uint32_t>((p.x + band * 4) / eddy.width + band * 1024);
  return Luck(scramble(patch + step.world.seed())).between(-1, 1);
}

[[gnu::always_inline]] inline bool can_enter(const StepContext& step, Index at, Point by) {
  const World& world = step.world;
  const Index to = step.offset(at, by);
  const Material there = world.material(to);
  if (!step.rules.is_airy(there) || there == world.material(at) || step.corner_shut(at, by))
    return false;
  return there == Material::empty || !step.has_moved(to);
}

// Whether going `by`, up or down, puts the lighter of the two on top.
bool sorts(const StepContext& step, Index at, Point by) {
  if (step.climate.gravity == 0 || !can_enter(step, at, by)) return false;
  const int heavier_by = step.spec(at).density - step.spec(step.offset(at, by)).density;
  return heavier_by * by.y > 0;
}

Reach settle(const StepContext& step, Index at, int towards, Luck& luck) {
  State state = step.world.state(at);
  const int side = luck.side();
  for (const Point by : {Point{0, towards}, Point{side, towards}, Point{-side, towards}}) {
    if (!sorts(step, at, by)) continue;
    state.life = calm_life;
    step.world.move(at, step.offset(at, by), state);
    return 2;
  }
  if (state.life == 0) return 0;
  --state.life;
  Index to = at;
  for (int i = 0; i < 3 && step.world.material(to + side) == Material::empty; ++i) to += side;
  step.world.move(at, to, state);
  return 4;
}

}  // namespace

Reach move_gas(const StepContext& step, Index at) {
  World& world = step.world;
  State state = world.state(at);
  if (state.moving()) return gust(step, at);

  const MaterialSpec& s = step.spec(at);
  const bool lasting = s.lifetime.ticks == 0;
  const int towards = s.lift > 0 ? -1 : 1;
  Luck luck = step.dice.luck(at, Purpose::sideways);
  if (lasting && state.life <= calm_life) return settle(step, at, towards, luck);

  Point by = wander(step, s, luck);
  if (step.air == nullptr) by.x += (eddy_at(step, at) - by.x) * luck.below(2);
  if (!can_enter(step, at, by)) by = {luck.side(), 0};
  if (lasting && luck.chance(calms_down)) --state.life;

  if (luck.chance(s.flow) && can_enter(step, at, by)) {
    // A second cell sideways, so that a gas is quick to reach the far side of its vessel.
    const Index to = step.offset(at, by);
    const bool further = lasting && world.material(to + by.x) == Material::empty;
    world.move(at, further ? to + by.x : to, state);
    return 3;
  }
  // Surrounded by the same gas it may sleep, and its life does not run down until it is let out.
  const Material material = world.material(at);
  if (lasting &&
      step.touches(at, [&](Material m) { return step.rules.is_airy(m) && m != material; })) {
    world.put_state(at, state);
    step.keep_awake(at);
  }
  return 0;
}

}  // namespace sandlot
