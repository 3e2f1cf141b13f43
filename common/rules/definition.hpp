// The rules as they are written down: tables that refer to materials by name, and a list of passes.
// A Ruleset is compiled from one of these.
#pragma once

#include <string_view>
#include <vector>

#include "common/base/hash.hpp"
#include "common/rules/features.hpp"
#include "common/rules/spec.hpp"

namespace sandlot {

// One part of a step. passes/registry.cpp leads to the code of each. The numbers are in the hashes
// of released versions, so none may change or be used again.
enum class Pass : uint8_t {
  heat = 0,
  combined_sweep = 1,  // retired: reactions and motion together, row by row
  blasts = 2,
  pressure = 3,  // retired: a simpler levelling
  reactions = 4,
  cell_flow = 5,  // retired: flow that carries every cell of a pool
  levelling = 6,
  motion = 7,
  convection = 8,
  impacts = 9,
  air = 10,
  wind = 11,
  pieces = 12,
  islands = 13,
  slow = 14,
  smothering = 15,
  machines = 16,
  flow = 17,
  folding = 18,
  stress = 19,
  support = 20,
  joints = 21,
  particles = 22,
  pull = 23,
  sticking = 24,
  weather = 25,
  edges = 26,
  embers = 27,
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
