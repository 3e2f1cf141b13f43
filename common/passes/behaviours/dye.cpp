// A grain of dye stains a patch of whatever it touches, and is used up. Its life is its colours, as
// in a stained cell's, and one with none is bleach.
#include "common/passes/behaviours/behaviours.hpp"
#include "common/state/marks.hpp"

namespace sandlot {

void stain(const StepContext& step, Index at, Luck& luck) {
  constexpr size_t cells_per_grain = 20;
  constexpr int max_searched = 160;
  World& world = step.world;
  const int colours = stain_of(world.state(at)) << stain_shift;
  const auto dyed = [&](Index place) {
    const int life = world.state(place).life;
    return colours == 0 ? life & damp_bit : life | colours;
  };
  const auto takes_dye = [&](Index place) {
    return step.rules.sets().dyeable.contains(world.material(place));
  };
  // It soaks through what it has already stained, to what it has not.
  std::vector<Index> reached{at};
  size_t stained = 0;
  const int first = luck.below(4);
  const int turn = luck.side();
  for (size_t i = 0; i < reached.size() && reached.size() < max_searched; ++i) {
    for (int face = 0; face < 4 && stained < cells_per_grain; ++face) {
      const Index next = step.offset(reached[i], faces[(first + 4 + turn * face) % 4]);
      const bool joined =
          i == 0 ? takes_dye(next) : world.material(next) == world.material(reached[i]);
      if (!joined || std::count(reached.begin(), reached.end(), next) > 0) continue;
      reached.push_back(next);
      stained += dyed(next) != world.state(next).life ? 1 : 0;
      step.set_life(next, dyed(next));
    }
  }
  if (reached.size() > 1) step.replace(at, {});
}

}  // namespace sandlot
