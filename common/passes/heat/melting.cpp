#include "common/passes/heat/melting.hpp"

#include "common/state/new_cell.hpp"

namespace sandlot {
namespace {

constexpr int melt_reach = 16;
// A cell of melt gives up one part in so many of its excess heat in a tick.
constexpr int melt_cooling_ticks = 4;

}  // namespace

int draw_heat_from_melt(const StepContext& step, Index at) {
  World& world = step.world;
  const Transition& melts = step.spec(at).heated;
  const int latent = melts.latent * heat_per_degree;
  int drawn = 0;
  for (const Point face : faces) {
    Index next = step.offset(at, face);
    for (int cells = 0; cells < melt_reach && world.material(next) == melts.into.id;
         ++cells, next = step.offset(next, face)) {
      Cell melt = world.cell(next);
      const int excess = melt.heat - from_celsius(melts.celsius);
      const int given =
          std::min((excess + melt_cooling_ticks - 1) / melt_cooling_ticks, latent - drawn);
      if (given <= 0) continue;
      melt.heat = heat_for(step.rules, melt.material, static_cast<Heat>(melt.heat - given));
      world.put(next, melt);
      drawn += given;
    }
  }
  return drawn;
}

}  // namespace sandlot
