#include "common/engine/control_commands.hpp"

#include "common/engine/simulation.hpp"

namespace sandlot {

void Clear::apply(const Target& target) { target.simulation.clear(); }

void Pause::apply(const Target& target) const {
  target.simulation.part<TickState>().paused = paused;
}

void SingleStep::apply(const Target& target) {
  auto& ticks = target.simulation.part<TickState>();
  ticks.paused = ticks.steps_once = true;
}

void ChangeClimate::apply(const Target& target) const { target.simulation.set_climate(climate); }

}  // namespace sandlot
