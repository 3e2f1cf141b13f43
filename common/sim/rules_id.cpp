#include "common/sim/rules_id.hpp"

#include "generated/rules_hash.hpp"

namespace sandlot {

uint64_t rules_id() { return generated::rules_hash | 1; }

}  // namespace sandlot
