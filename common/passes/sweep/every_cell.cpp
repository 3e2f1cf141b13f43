#include "common/passes/motion/falling.hpp"
#include "common/passes/motion/sideways.hpp"
#include "common/passes/reactions/react.hpp"
#include "common/passes/sweep/sweeps.hpp"
#include "common/state/bulk_writer.hpp"

namespace sandlot {
namespace {

Reach move_down(const StepContext& step, Index at) {
  World& world = step.world;
  if (!step.is_loose(at)) return 0;

  int clearance = 0;
  while (clearance < max_clearance && step.is_airy(at + (clearance + 1) * world.stride())) {
    ++clearance;
  }
  int distance = 0;
  if (clearance > 0) {
    distance = fall(step, BulkWriter(world).planes(), step.dice, at, clearance);
  } else if (step.rules.sinks_through(world.material(at), world.material(step.below(at))) &&
             !step.has_moved(step.below(at))) {
    distance = sink(step.rules, BulkWriter(world).planes(), step.dice, at) ? 1 : 0;
    step.keep_awake(at);
  }
  if (distance > 0) BulkWriter(world).moved_down(strip_of(at), bit_of(at), distance);
  return distance > 0 ? 1 : 0;
}

void visit_row(const StepContext& step, int y, Rule rule) {
  const Layout& layout = step.world.layout();
  const int direction = row_direction(step, y);
  Index at = layout.index({direction > 0 ? 0 : layout.width() - 1, y});
  for (int i = 0; i < layout.width(); ++i, at += direction) {
    if (!step.has_moved(at)) rule(step, at);
  }
}

}  // namespace

void react_in_row(const StepContext& step, int y) { visit_row(step, y, react); }

void move_in_row(const StepContext& step, int y) {
  if (step.climate.gravity > 0) visit_row(step, y, move_down);
  visit_row(step, y, move_sideways);
}

}  // namespace sandlot
