#include "common/brush/blow.hpp"

#include <cstdlib>

#include "common/brush/spans.hpp"

namespace sandlot {

void Blow::apply(const Target& target) const {
  const Canvas canvas = target.canvas;
  Air& air = target.air;
  const Point by = to - from;
  const int longest = std::max(std::abs(by.x), std::abs(by.y));
  if (longest == 0) return;
  // Even a slow drag makes a good breeze, and a flick a gale.
  const int speed = std::min(air_cell_speed * (3 + longest) / 2, 5 * air_cell_speed);
  const auto push = [&](Air::Field field, Point cell, int part) {
    air.add(field, cell,
            (speed * part / longest - air.get(field, air.layout().block_at(cell))) / 2);
  };
  for (const auto [y, left, right] :
       spans_of_stroke(air.layout().cells(), {.radius = radius}, from, to)) {
    if (y % block_side != block_side / 2) continue;
    for (Point p{left, y}; p.x <= right; ++p.x) {
      if (p.x % block_side != block_side / 2 || !canvas.allows(canvas.world().layout().index(p)))
        continue;
      push(Air::rightward, p, by.x);
      push(Air::downward, p, by.y);
    }
  }
}

}  // namespace sandlot
