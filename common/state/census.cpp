#include "common/state/census.hpp"

#include <algorithm>

namespace sandlot {

bool Census::holds_any(const MaterialSet& set) const {
  return std::any_of(set.members().begin(), set.members().end(),
                     [&](Material material) { return count(material) > 0; });
}

}  // namespace sandlot
