// Makes a world out of a save of The Powder Toy, and says what had to be replaced.
#pragma once

#include "common/scene/snapshot.hpp"
#include "server/formats/powder_save.hpp"

namespace sandlot {

struct StandIn {
  std::string element;  // The Powder Toy's
  std::string by;       // the material that replaced it
  int64_t cells = 0;
};

struct Conversion {
  int64_t particles = 0;
  int64_t matched = 0;               // of those particles
  std::vector<StandIn> replaced;     // the most cells first
  std::vector<std::string> dropped;  // whatever else has been lost, in words

  // Such as "DUST became ash (12 cells)". Empty if nothing was replaced.
  std::string describe() const;
};

// Throws if the rules are too old to have the materials.
Snapshot world_of(const PowderSave& save, const Ruleset& rules, uint32_t seed,
                  Conversion& conversion);

}  // namespace sandlot
