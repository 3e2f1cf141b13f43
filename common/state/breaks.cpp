#include "common/state/breaks.hpp"

namespace sandlot {

void Breaks::note_change(Index at, const Cell& from, Cell& to) {
  const bool was_solid = structural_->contains(from.material);
  const bool was_drawn = was_solid && !needs_support(*rules_, from);
  if (!structural_->contains(to.material)) {
    if (was_drawn) lost_.push_back(at);
    return;
  }
  // A tunnel's lining is held by the earth round it.
  if (!rules_->features().support || was_drawn || to.material == rules_->named().burrow) return;
  mark_as_needing_support(*rules_, to);
  if (!was_solid) formed_.push_back(at);
}

}  // namespace sandlot
