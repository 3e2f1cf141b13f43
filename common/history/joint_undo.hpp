// Takes joints out and puts them back, across an undo or a redo, and keeps the others on their
// cells when those are moved.
#pragma once

#include "common/history/edit.hpp"

namespace sandlot {

// The joints, with the bonds that their ends have among `pieces`.
std::vector<BondedJoint> with_bonds(const Layout& layout, std::span<const Piece> pieces,
                                    std::span<const Joint> joints);

// Call it once the step's cells have been changed. `before` is every joint as it was until then.
// Afterwards the step holds what would change them back.
void change_joints(World& world, Joints& joints, std::span<const BondedJoint> before,
                   JointChanges& step, Changes& changed);

}  // namespace sandlot
