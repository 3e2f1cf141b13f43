// Mends the pages of version 1 journals, which left out the Lift or Drop that ended a player's grip
// on a piece. The page's checksum says where it belongs.
#pragma once

#include "common/history/journal.hpp"

namespace sandlot {

bool has_grab(const JournalPage& page);

// The page with the Drops that lead from `start` to its checksum. It is returned as it is if it
// needs none, or if none will do.
JournalPage with_lost_grips_ended(JournalPage page, const Simulation& start);

}  // namespace sandlot
