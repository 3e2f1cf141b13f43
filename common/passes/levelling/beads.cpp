#include "common/passes/levelling/beads.hpp"

namespace sandlot {
namespace {

constexpr Odds draws_in = one_in(2);

int rows_over(const World& world, Index upper, Index lower) {
  return lower / world.stride() - upper / world.stride();
}

}  // namespace

bool is_bead(const StepContext& step, Body body) {
  return rows_over(step.world, body.front().first, body.back().first) <
         step.spec(body.front().first).cohesion;
}

void plan_bead(const StepContext& step, Body body, std::vector<BeadMove>& moves) {
  const World& world = step.world;
  const auto is_free = [&](Index at) { return world.material(at) == Material::empty; };
  for (const Run run : body) {
    const int height = rows_over(world, run.first, body.back().first) + 1;
    if (height >= step.spec(run.first).cohesion || run.last - run.first < 2) continue;
    for (const auto& [end, inwards] : {std::pair(run.first, 1), std::pair(run.last, -1)}) {
      if (!is_free(end - inwards) || !is_free(step.above(end)) || step.is_airy(step.below(end)))
        continue;
      // It goes next to the row above, or else on the middle.
      int bare = 0;
      while (bare < (run.last - run.first + 1) / 2 &&
             is_free(step.above(end + (bare + 1) * inwards)))
        ++bare;
      // Over the bottom row, a cell with another on it would slide off the end again.
      if (bare >= (height == 1 ? 1 : 2)) moves.push_back({end, step.above(end + bare * inwards)});
    }
  }
}

void draw_in(const StepContext& step, BeadMove move) {
  World& world = step.world;
  step.keep_awake(move.from);
  const Material material = world.material(move.from);
  if (step.rules.is_liquid(material) && world.material(move.to) == Material::empty &&
      world.material(step.below(move.to)) == material &&
      step.dice.luck(move.from, Purpose::pressure).chance(draws_in * step.spec(move.from).flow))
    world.move(move.from, move.to, world.state(move.from));
}

}  // namespace sandlot
