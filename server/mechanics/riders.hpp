// What characters do to pieces: they weigh on what they stand on, and push what they walk into.
#pragma once

#include "server/mechanics/body.hpp"

namespace sandlot {

void push_with_characters(const Simulation& simulation, Bodies& bodies);

}  // namespace sandlot
