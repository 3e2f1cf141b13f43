// Electricity under the classic rules, as pulses that move a cell each tick.
//
// A conductor's life counts down from the tick that a pulse reaches it. On the first count it
// passes the pulse on; for the next few it cannot take another, so a pulse never turns back. The
// three bits above the countdown say how far the pulse has faded.
#pragma once

#include "common/passes/reactions/react.hpp"

namespace sandlot {

extern const Pulses classic_pulses;

}  // namespace sandlot
