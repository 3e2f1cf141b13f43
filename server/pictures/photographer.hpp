// Takes a picture of a simulation that is being run. It watches the last few seconds, since smoke
// and the cloud of a blast have a past that the cells do not show.
#pragma once

#include "common/render/rendering.hpp"

namespace sandlot {

class Photographer {
 public:
  // Call it after each tick, with how many are still to run.
  void watch(Simulation& simulation, Tick ticks_left) {
    if (ticks_left > watched_ticks || ticks_left % ticks_per_look != 0) return;
    if (!rendering_ && has_gas(simulation.world())) rendering_.emplace(simulation);
    if (!rendering_) return;
    // With nothing in view, it composes next to nothing.
    rendering_->update(
        simulation,
        {.ticks = ticks_per_look, .view = Rect{}, .draws_every_cell = true, .most_nodes = 1});
    ticks_watched_ += ticks_per_look;
  }

  Rendering shoot(Simulation& simulation) {
    if (!rendering_) return still_of(simulation);
    rendering_->update(simulation,
                       {.ticks = std::max(least_ticks - ticks_watched_, 0), .is_alone = true});
    return std::move(*rendering_);
  }

 private:
  static constexpr int watched_ticks = 5 * ticks_per_second;
  static constexpr int ticks_per_look = 4;
  // What a gas needs to show in full.
  static constexpr int least_ticks = 16;

  std::optional<Rendering> rendering_;
  int ticks_watched_ = 0;
};

}  // namespace sandlot
