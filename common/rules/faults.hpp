// What a row may not say, although each of its columns is in range. The passes rely on all of it.
// Each function returns the first fault in a sentence, or nothing.
#pragma once

#include <string>

#include "common/rules/spec.hpp"

namespace sandlot {

std::string fault_in_name(std::string_view name);
std::string fault_in(const MaterialSpec& s);
std::string fault_in(const Reaction& r);
// For a pack's material that takes the place of one of the rules' own.
std::string fault_in_change(const MaterialSpec& before, const MaterialSpec& after);

inline std::string in_quotes(std::string_view name) { return "'" + std::string(name) + "'"; }

}  // namespace sandlot
