// What may be done to a world while a run of its course is on. The simulation ignores anything
// else, the room refuses it, and a client does not send it.
#pragma once

#include "common/engine/commands.hpp"

namespace sandlot {

// Why a command cannot be made, or nothing if it can or there is no run.
std::string_view objection_in_run(const Course& course, const Ruleset& rules,
                                  const Command& command);
// Whether it sets off a run that is ready.
bool opens_a_run(const Command& command);

}  // namespace sandlot
