// Shows that liquid moves, over a picture of its cells. Flecks of foam drift with a pool's current,
// though its cells stay where they are, and a drop in flight leaves a trail, so that a jet is a
// line. None of it is part of the rules, and no two screens need agree.
#pragma once

#include <span>
#include <vector>

#include "common/render/layer.hpp"
#include "common/state/flow.hpp"

namespace sandlot {

class Streaks {
 public:
  // Puts back the pixels that the last draw() covered.
  void lift(Layer& layer);
  // For a cell of liquid that has been drawn since, and has a speed of its own.
  void note_drop(Index at) { fresh_drops_.push_back(at); }
  void draw(const World& world, const Flow& flow, Layer& layer);
  // Whether draw() would give just what it gave last, if no cell has changed.
  bool is_current(const World& world, const Flow& flow) const {
    return tick_ == world.tick() || (flow.asleep() && flecks_.empty());
  }

 private:
  struct Fleck {
    Point at;  // in 256ths of a cell
    int age = 0;
  };

  void advance_flecks(const World& world, const Flow& flow);
  void seed_flecks(const World& world, const Flow& flow);
  void draw_line(Layer& layer, Point head, Point by, Pixel colour, int strength, Matter over);

  Tick tick_ = 0;
  std::vector<Fleck> flecks_;
  std::vector<Index> drops_;
  std::vector<Index> fresh_drops_;
  std::vector<std::pair<Point, Pixel>> covered_;
};

}  // namespace sandlot
