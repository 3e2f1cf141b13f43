#include "common/passes/blasts/charge.hpp"

namespace sandlot {
namespace {

constexpr int max_lump_cells = 12'000;

}  // namespace

Charge take_lump(const StepContext& step, const Blast& blast) {
  const Layout& layout = step.world.layout();
  std::vector<Index> taken{blast.at};
  step.replace(blast.at, {});
  // Breadth first. A lump's area grows with the square of the distance, and a strip's does not.
  size_t next = 0;
  for (int distance = 0; next < taken.size() && std::ssize(taken) < max_lump_cells &&
                         distance * distance < 3 * std::ssize(taken) + 64;
       ++distance) {
    for (const size_t end = taken.size(); next < end; ++next) {
      step.for_each_touching(taken[next], [&](Index at) {
        if (step.world.material(at) != blast.material) return;
        step.replace(at, {});
        taken.push_back(at);
      });
    }
  }
  const auto cells = static_cast<int>(taken.size());
  Point sum;
  for (const Index at : taken) sum = sum + layout.point(at);
  // The middle of a ring or a horseshoe is not in it, so this is the cell that is nearest.
  const auto off_middle = [&](Index at) {
    const Point by = layout.point(at) - Point{sum.x / cells, sum.y / cells};
    return by.x * by.x + by.y * by.y;
  };
  return {*std::min_element(taken.begin(), taken.end(),
                            [&](Index a, Index b) { return off_middle(a) < off_middle(b); }),
          cells};
}

}  // namespace sandlot
