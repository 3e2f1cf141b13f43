// Undo as version 1 of the ledger did it, which puts back only solids, and only where the place is
// free. Journals from that time play through this, so it must not change.
#pragma once

#include "common/history/edit.hpp"
#include "common/history/makers.hpp"

namespace sandlot::version_1 {

void undo_edit(World& world, Edit& edit, const Makers& makers, Changes& changed);
void redo_edit(World& world, Edit& edit, Changes& changed);
// The second half of an undo: it only puts back what the step covered.
void uncover(World& world, Edit& edit, const Makers& makers, Changes& changed);

}  // namespace sandlot::version_1
