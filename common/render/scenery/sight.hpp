// What can be seen from a node, in time proportional to the area that is looked at.
#pragma once

#include "common/render/grid.hpp"

namespace sandlot {

inline constexpr int max_sight_nodes = 72;

// Calls `visit(node, seen)` for the nodes up to `reach` from `eye`, across and down. `seen` is the
// share of the light from the eye that arrives there, and `clearness` the share that leaves a node.
//
// Each of four cones is swept outwards, a line at a time. A node sees a blend of the two in the
// last line that lie between it and the eye, so shadows soften with distance.
template <class Visit>
void for_each_in_sight(const Grid<float>& clearness, Point eye, int reach, Visit visit) {
  reach = std::min(reach, max_sight_nodes);
  const auto [width, height] = clearness.size();
  visit(eye, 1.0F);
  for (const Point out : {Point{0, -1}, Point{0, 1}, Point{-1, 0}, Point{1, 0}}) {
    const bool is_upright = out.x == 0;
    const Point across = is_upright ? Point{1, 0} : Point{0, 1};
    const int middle = is_upright ? eye.x : eye.y;
    std::array<float, 2 * max_sight_nodes + 1> lines{};
    float* line = &lines[max_sight_nodes];
    line[0] = 1;
    Point centre = eye + out;
    for (int far = 1; far <= reach && clearness.contains(centre); ++far, centre = centre + out) {
      const float slope = 1.0F / static_cast<float>(far);
      float brightest = 0;
      const auto look = [&](int aside, int inwards) {
        const Point node{centre.x + across.x * aside, centre.y + across.y * aside};
        const float lean = static_cast<float>(-aside * inwards) * slope;
        const float seen = line[aside] + (line[aside + inwards] - line[aside]) * lean;
        line[aside] = seen * clearness[node];
        brightest = std::max(brightest, seen);
        // The diagonals are in two cones.
        if (is_upright || -aside * inwards < far) visit(node, seen);
      };
      // From the outside in, so that the line can be overwritten as it is read.
      for (int aside = -std::min(far, middle); aside < 0; ++aside) look(aside, 1);
      for (int aside = std::min(far, (is_upright ? width : height) - 1 - middle); aside >= 0;
           --aside)
        look(aside, -1);
      if (brightest < 0.01F) break;
    }
  }
}

}  // namespace sandlot
