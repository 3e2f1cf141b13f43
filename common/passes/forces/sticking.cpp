#include "common/passes/forces/sticking.hpp"

#include "common/passes/finding.hpp"

namespace sandlot {
namespace {

constexpr int coat_cells = 3;

// Whether it is joined to a solid that is beside it or over it.
bool is_in_a_coat(const StepContext& step, Index at) {
  const World& world = step.world;
  return std::any_of(faces.begin(), faces.end(), [&](Point way) {
    Index next = step.offset(at, way);
    for (int cells = 1; cells < coat_cells && world.material(next) == world.material(at); ++cells)
      next = step.offset(next, way);
    return way.y <= 0 && step.rules.sets().firm.contains(world.material(next));
  });
}

}  // namespace

void hold_sticky_cells(const StepContext& step, bool everywhere) {
  if (step.climate.gravity == 0) return;
  for (const Index at : waiting_cells_of(step.world, step.rules.sets().sticky, everywhere)) {
    const auto can_run_off = [&](int side) {
      return step.is_airy(at + side) && step.is_airy(step.below(at) + side);
    };
    const bool can_go =
        step.is_airy(step.below(at)) || (step.is_liquid(at) && (can_run_off(-1) || can_run_off(1)));
    if (!can_go || !is_in_a_coat(step, at)) continue;
    step.keep_awake(at);
    if (!step.dice.luck(at, Purpose::spray).chance(step.spec(at).sticks)) continue;
    step.world.put_state(at, step.world.state(at).at_speeds(0, 0));
    step.end_turn(at);
  }
}

}  // namespace sandlot
