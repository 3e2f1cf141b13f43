// A pack as people write it, in TOML. docs/packs.md has the format.
#pragma once

#include <stdexcept>

#include "common/rules/pack.hpp"

namespace sandlot {

struct PackFile {
  std::string name;  // for messages, and may be empty
  std::string_view bytes;
};

// Compiles a room's own pack, which adds to `base`. Throws a std::runtime_error that gives the line
// and the cause of the first mistake.
Bytes compile_pack(std::string_view bytes, const RulesDefinition& base);

// Compiles the files that a version of the rules adds to `base`, which may name each other's
// materials. Throws as compile_pack() does.
Bytes compile_built_in_packs(std::span<const PackFile> files, const RulesDefinition& base);

}  // namespace sandlot
