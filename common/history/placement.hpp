// Puts cells back into a world that has gone on without them.
#pragma once

#include "common/history/edit.hpp"

namespace sandlot {

// A solid goes where it was, unless another solid is there, and pushes aside what has come to lie
// there. A grain whose place is filled goes on top of the pile, or else to a free place that it
// could flow to. Of several cells that want one place, the first has it. A cell whose place is
// closed is left out, and no other is put there.
//
// Returns the cells that were put, with where they went.
std::vector<TaggedCell> put_back(World& world, const std::vector<TaggedCell>& cells,
                                 Changes& changed);

}  // namespace sandlot
