#include "common/passes/behaviours/behaviours.hpp"

namespace sandlot {

void behave_seldom(const StepContext& step, Index at, Behaviour behaviour, Luck& luck) {
  switch (behaviour) {
    case Behaviour::lightning:
      return strike(step, at, luck);
    case Behaviour::seed:
      return germinate(step, at, luck);
    case Behaviour::sprout:
      return grow_sprout(step, at, luck);
    case Behaviour::vine:
      return grow_vine(step, at, luck);
    case Behaviour::ant:
      return crawl(step, at, luck);
    case Behaviour::fish:
      return swim(step, at, luck);
    case Behaviour::virus:
      return infect(step, at, luck);
    case Behaviour::walker:
      return walk(step, at, luck);
    case Behaviour::flier:
    case Behaviour::swimmer:
      return roam(step, at, luck);
    case Behaviour::dye:
      return stain(step, at, luck);
    default:
      return;
  }
}

}  // namespace sandlot
