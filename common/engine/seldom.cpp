#include "common/engine/seldom.hpp"

namespace sandlot {

bool needs_seldom_passes(const Simulation& simulation) {
  const Climate& climate = simulation.climate();
  return climate.weather || climate.weight_breaks || !simulation.joints().all().empty() ||
         !simulation.characters().all().empty() || simulation.course().run ||
         simulation.world().holds_any(simulation.rules().sets().seldom);
}

bool needs_seldom_passes(const Ruleset& rules, const Command& command) {
  if (const Brush* brush = brush_of(command)) return rules.sets().seldom.contains(brush->material);
  return !(is<Drag>(command) || only_lifts(command) || is<Clear>(command) || is<Pause>(command) ||
           is<Stir>(command) || is<Blow>(command) || is<Steer>(command) || is<Fence>(command));
}

}  // namespace sandlot
