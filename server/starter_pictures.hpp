// A PNG of each starter at its best. The build draws them, with tools/draw_starters.cpp, so that a
// new server's gallery waits for none.
#pragma once

#include <span>
#include <string_view>

namespace sandlot {

struct StarterPictures {
  std::string_view thumbnail;
  std::string_view icon;  // smaller, since an empty room's page loads several
};

// In the order of starters().
std::span<const StarterPictures> starter_pictures();

}  // namespace sandlot
