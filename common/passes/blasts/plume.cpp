#include "common/passes/blasts/plume.hpp"

namespace sandlot {
namespace {

// A blast that is deeper than this many times its radius does not break the surface.
constexpr int deepest_radii = 4;

// `half_chord` is how far the cavity reaches above and below `middle`.
void throw_column(const StepContext& step, Index middle, int x, int half_chord, int radius) {
  World& world = step.world;
  const MaterialSet& runny = step.rules.sets().runny;
  const auto is_runny = [&](Index at) { return runny.contains(world.material(at)); };
  Index surface = middle;
  int depth = 0;
  for (; is_runny(surface) || (depth < half_chord && step.is_fluid(surface));
       surface = step.above(surface))
    ++depth;
  if (!step.is_airy(surface) || depth > deepest_radii * radius) return;

  Luck luck = step.dice.luck(middle, Purpose::spray);
  const int fastest = std::min(6 + half_chord, max_speed);
  const int lean = x * 6 / radius;
  for (int up = half_chord; up < depth; ++up) {
    const Index at = step.offset(middle, {0, -up});
    world.put_state(at, world.state(at).at_speeds(lean, -fastest));
  }
  Index to = surface;
  for (int y = -std::min(half_chord, depth); y <= half_chord; ++y) {
    const Index at = step.offset(middle, {0, y});
    if (!step.is_fluid(at) || !step.is_airy(to)) return;
    if (!is_runny(at)) continue;
    const int sideways = lean + luck.between(-2, 2);
    world.move(at, to,
               world.state(at).at_speeds(sideways, -luck.between(fastest * 2 / 3, fastest)));
    to = step.above(to);
    if (luck.chance(one_in(2)) && step.is_airy(to)) to = step.above(to);
  }
}

}  // namespace

void throw_plume(const StepContext& step, Index centre, int radius) {
  const int cavity = radius / 2;
  for (const int side : {-1, 1}) {
    for (int x = side > 0 ? 0 : -1; x * side < cavity && step.is_fluid(centre + x); x += side) {
      int half_chord = cavity;
      while (half_chord * half_chord + x * x > cavity * cavity) --half_chord;
      throw_column(step, centre + x, x, half_chord, radius);
    }
  }
}

}  // namespace sandlot
