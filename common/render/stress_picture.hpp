// The stress view: how near each beam and wall is to breaking, over the cells in dull colours.
#pragma once

#include "common/engine/simulation.hpp"
#include "common/passes/solids/stress.hpp"
#include "common/render/pixels.hpp"

namespace sandlot {

// From blue through green and yellow to red, which is `breaking_stress`, and white beyond.
Pixel stress_colour(int stress);

class StressPicture {
 public:
  // `cells` must be up to date, and `changed` hold what has changed in it. Returns a rectangle that
  // holds what was drawn.
  Rect update(const Simulation& simulation, const Pixels& cells, Rect changed);
  std::span<const Pixel> data() const { return pixels_; }

 private:
  std::vector<Pixel> pixels_;
  std::vector<Member> members_;
  Rect coloured_;
  Tick surveyed_at_ = 0;
};

}  // namespace sandlot
