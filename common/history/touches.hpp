// Undo and redo for the tools that change cells and make none: Heat, Cool and the hand.
//
// Such a step marks each cell that it touches with a mixture's tag, which goes wherever the cell
// goes and stays on whatever it melts, freezes or shatters into. The step keeps each cell as it was
// in `before`. An undo exchanges one marked cell for each of those, so it makes and loses no
// matter, and keeps what it took in `after`. A redo is the same exchange the other way.
#pragma once

#include <functional>

#include "common/history/edit.hpp"
#include "common/history/makers.hpp"

namespace sandlot {

// Fuel that has burnt away has nothing to be exchanged for. It comes back all the same, unless
// `is_any_stored` says that a later step has taken some of the marked cells and will return them.
void undo_touches(World& world, Edit& edit, const Makers& makers,
                  const std::function<bool()>& is_any_stored, Changes& changed);
void redo_touches(World& world, Edit& edit, const Makers& makers, Changes& changed);

// Stops what moves where a step has stirred or blown, and keeps the cells' speeds in `after`.
void undo_sweep(World& world, Edit& edit, Changes& changed);
void redo_sweep(World& world, Edit& edit, Changes& changed);

}  // namespace sandlot
