// Finds blasts in the cells that are drawn, so that they look the same under any rules, on either
// feed and in a replay. A blast is a sudden crowd of flames that fly every way.
#pragma once

#include <span>
#include <vector>

#include "common/base/geometry.hpp"

namespace sandlot {

struct Fireball {
  Point centre;
  int radius = 0;
};

class FireballFinder {
 public:
  // For each cell of flame that is drawn, and has a speed.
  void note(Point cell, Point velocity);
  // Call it after each frame. Returns those that have begun or grown in it.
  std::vector<Fireball> finish_frame();

 private:
  struct Crowd {
    Rect box;
    int cells = 0;
    Point places{};  // sums, as are these
    Point velocities{};
    int speeds = 0;
    int frames_ago = 0;
  };

  std::vector<Crowd> crowds_;
  std::vector<Crowd> earlier_;
};

}  // namespace sandlot
