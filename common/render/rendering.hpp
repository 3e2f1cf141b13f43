// A world as people see it: its cells, under a sky, in their light and with their haze. The page,
// PNGs and GIFs all show this. It has a memory, since smoke lingers, but none of that is part of
// the rules, and no two screens need agree.
#pragma once

#include "common/engine/simulation.hpp"
#include "common/render/pixels.hpp"
#include "common/render/scenery/scenery.hpp"

namespace sandlot {

class Rendering {
 public:
  // Draws nothing yet. From now on, nothing else may take the simulation's dirty cells.
  explicit Rendering(Simulation& simulation, View view = View::normal);
  // Draws a world of which no earlier moment is known, as if its fires had long been as they are.
  Rendering(const World& world, const Climate& climate, std::span<const Joint> joints = {},
            std::vector<Dot> dots = {});

  // For another simulation, other rules or another view. Every cell is drawn afresh, and the haze
  // stays.
  void follow(Simulation& simulation, View view = View::normal);
  void clear_haze() {
    if (scenery_) scenery_->clear_haze();
  }
  // Returns a rectangle that holds what has changed.
  Rect update(Simulation& simulation, const Framing& framing);
  // Whether an update would change it, though no cell has changed.
  bool is_moving() const { return has_scenery() && scenery_->is_moving(); }

  Size size() const { return cells_.size(); }
  std::span<const Pixel> data() const {
    return has_scenery() ? scenery_->picture() : cells_.data();
  }
  Pixel at(Point p) const { return data()[p.y * size().width + p.x]; }
  // The cells alone. In any view but the normal one, they are the whole picture.
  const Pixels& cells() const { return cells_; }

 private:
  bool has_scenery() const { return cells_.view() == View::normal; }

  Pixels cells_;
  std::unique_ptr<Scenery> scenery_;  // made when the normal view is first shown
};

// A rendering of one moment, with nothing known of those before it.
Rendering still_of(const Simulation& simulation);
// Whether a world has anything that the haze would stand in for.
bool has_gas(const World& world);

}  // namespace sandlot
