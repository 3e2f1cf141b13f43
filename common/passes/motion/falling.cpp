#include "common/passes/motion/falling.hpp"

namespace sandlot {

constexpr int min_rebound_speed = 4;

State land(const MaterialSpec& material, State state, int impact, Luck luck) {
  state.fall = 0;
  if (material.rebound > 0 && impact >= min_rebound_speed)
    return state.at_speeds(state.drift + luck.between(-2, 2), -impact * material.rebound / 100);
  if (impact < min_scatter_speed || !luck.chance(material.bounce)) return state;

  const bool liquid = material.phase == Phase::liquid;
  const int fastest = impact / (liquid ? 2 : 3);
  const int side = luck.side();
  state.drift = clamp_speed(side * luck.between(2, fastest));
  if (luck.chance(one_in(liquid ? 2 : 3))) state.fall = clamp_speed(-luck.between(2, fastest + 1));
  return state;
}

int crumble(const StepContext& step, Index at, Luck luck) {
  const MaterialSpec& s = step.spec(at);
  const Index over = step.above(at);
  if (!step.is_powder(at) || !step.is_powder(over)) return 0;
  const int side = step.is_airy(over + 1) ? 1 : -1;
  const Odds loose = fraction(4 - s.grip, 4) * s.flow;
  return luck.chance(loose) ? side * luck.between(3, 8) : 0;
}

}  // namespace sandlot
