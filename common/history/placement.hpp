// Puts cells back into a world that has gone on without them.
#pragma once

#include "common/history/bonds.hpp"

namespace sandlot {

// A solid goes where it was, unless another has been drawn there, and pushes aside what has come to
// lie there. A grain whose place is filled goes on top of the pile, or else to a free place that it
// could flow to. Of several cells that want one place, the first has it. A cell whose place is
// closed is left out, and no other is put there. A piece's cells go back into it, as bonds.hpp
// says.
//
// Returns the cells that were put, with where they went.
std::vector<TaggedCell> put_back(World& world, std::vector<TaggedCell> cells, Changes& changed);
// The same for cells that have just been taken out of the world, and must not be lost: one that
// cannot have its place gets another. Each is left with where it went, or 0 if the world is full.
void put_every_one(World& world, std::vector<TaggedCell>& cells, Bonding::Into into,
                   Changes& changed);

}  // namespace sandlot
