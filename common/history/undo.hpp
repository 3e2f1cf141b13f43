// What undoing and redoing a step do to the cells. Each function adds what it changes to `changed`,
// and expects `makers` to say already whether the step stands.
#pragma once

#include <set>

#include "common/history/edit.hpp"
#include "common/history/makers.hpp"

namespace sandlot {

// Removes the step's cells wherever they have got to, takes its mixtures apart, and puts back what
// it covered.
void undo_edit(World& world, Edit& edit, const Makers& makers, Changes& changed);
// Takes away again what the undo put back, and puts back what it removed.
void redo_edit(World& world, Edit& edit, const Makers& makers, Changes& changed);
// Makes all of the changes in turn, or none if any sign is closed or is no longer as it was before.
void change_signs(const World& world, Signs& signs, std::span<const SignChange> changes,
                  Changes& changed);
// Removes the cells of these strokes, and takes their mixtures apart, for good.
void remove_strokes(World& world, const std::set<Tag>& strokes, const Makers& makers,
                    Changes& changed);

}  // namespace sandlot
