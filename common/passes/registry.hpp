// Leads from each Pass that a version of the rules can list to its code.
#pragma once

#include <memory>

#include "common/passes/pass.hpp"

namespace sandlot {

std::unique_ptr<StepPass> make_pass(Pass pass, const World& world);

}  // namespace sandlot
