// The rules as they are written down: tables that refer to materials by name, and a list of passes.
// A Ruleset is compiled from one of these.
#pragma once

#include <string_view>
#include <vector>

#include "common/base/hash.hpp"
#include "common/rules/features.hpp"
#include "common/rules/spec.hpp"

namespace sandlot {

// One part of a step. The Stepper has the code for each. A ruleset's id depends on these numbers,
// so new ones go at the end.
enum class Pass : uint8_t {
  heat,
  sweep,  // reactions and motion together, row by row
  blasts,
  pressure,
  reactions,
  flow,
  levelling,  // pressure, for rules that have flow
  motion,
  convection,
  impacts,
  air,
  wind,
  pieces,
  severance,
  slow,
  smothering,
  machines,
};

struct RulesDefinition {
  int version = 0;
  std::string_view name;
  std::vector<MaterialSpec> materials;  // in the order of the palette, with "empty" first
  std::vector<Reaction> reactions;
  std::vector<Pass> passes;  // in the order that a step runs them
  Features features{};
  Tuning tuning{};
};

// A hash of all in a definition that can change a cell. Words and colours are left out, so that
// mending a description does not make other rules.
Checksum hash_of(const RulesDefinition& definition);

}  // namespace sandlot
