#include "common/passes/levelling/mouths.hpp"

#include "common/passes/levelling/flowing_pools.hpp"

namespace sandlot {
namespace {

void find_upright_mouths(const StepContext& step, Run run, std::vector<Mouth>& mouths) {
  if (run.last - run.first >= max_pipe_cells) return;
  if (!step.is_solid(run.first - 1) || !step.is_solid(run.last + 1)) return;
  for (const Point way : {Point{0, -1}, Point{0, 1}}) {
    // It is still a pipe if it only bends or widens a little.
    Index left = step.offset(run.first, way) - 1;
    Index right = step.offset(run.last, way) + 1;
    while (!step.is_solid(left) && right - left <= max_pipe_cells + 1) --left;
    while (!step.is_solid(right) && right - left <= max_pipe_cells + 1) ++right;
    const bool opens_out = right - left > max_pipe_cells + 1;
    for (Index at = run.first; at <= run.last; ++at) {
      const Index beyond = step.offset(at, way);
      if (opens_out ? step.is_fluid(beyond) : way.y > 0 && step.is_airy(beyond)) {
        mouths.push_back({at, way, opens_out});
      }
    }
  }
}

void find_level_mouth(const StepContext& step, Index end, int side, std::vector<Mouth>& mouths) {
  const World& world = step.world;
  if (!step.is_fluid(end + side)) return;
  const auto is_of_body = [&](Index at) {
    return world.material(at) == world.material(end) && !world.state(at).moving();
  };
  const int widest = (max_pipe_cells + 1) * world.stride();
  Index top = step.above(end);
  Index bottom = step.below(end);
  while (is_of_body(top) && bottom - top <= widest) top = step.above(top);
  while (is_of_body(bottom) && bottom - top <= widest) bottom = step.below(bottom);
  if (bottom - top > widest || !step.is_solid(top) || !step.is_solid(bottom)) return;
  if (!step.is_solid(top + side) || !step.is_solid(bottom + side)) {
    mouths.push_back({end, {side, 0}});
  }
}

}  // namespace

void find_mouths(const StepContext& step, Body body, std::vector<Mouth>& mouths) {
  for (const Run run : body) {
    find_upright_mouths(step, run, mouths);
    find_level_mouth(step, run.first, -1, mouths);
    find_level_mouth(step, run.last, 1, mouths);
  }
}

}  // namespace sandlot
