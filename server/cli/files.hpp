// Files named on the command line, where "-" or nothing is standard input or output. A failure
// throws an error that names the file.
#pragma once

#include <string>

#include "common/rules/ruleset.hpp"

namespace sandlot {

// Stops early, once it has `most` bytes or more.
std::string read_file(const std::string& path, size_t most);
void write_file(const std::string& path, const std::string& bytes);

// The rules with a pack added, from a file or of those that come with Sandlot, or as they are if
// none is named. Throws a std::runtime_error that names the file.
std::shared_ptr<const Ruleset> rules_with_pack_file(const Ruleset& rules, const std::string& path);

}  // namespace sandlot
