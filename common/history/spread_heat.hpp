// Takes back the heat that has spread from the cells which a brush warmed. Cooling is the same with
// the signs turned.
#pragma once

#include "common/history/edit.hpp"

namespace sandlot {

struct SpreadHeat {
  // Of a step that has added so much heat to cells which were as in `before`. It has no sources
  // yet.
  static SpreadHeat of(int64_t added, const std::vector<TaggedCell>& before);

  int sign = 1;
  int64_t most = 0;  // that may be taken out
  int level = 0;     // below which nothing is brought
  std::vector<TaggedCell> sources{};
};

// Follows it downhill from its sources, through whatever conducts and is not `spared`.
void take_back(World& world, const SpreadHeat& spread, Bitmap spared, Changes& changed);

}  // namespace sandlot
