// Turning a bitmap, in integers.
#pragma once

#include "common/base/geometry.hpp"

namespace sandlot {

// Angles count in so many parts of a turn, clockwise as seen on the screen.
inline constexpr int full_turn = 16384;

// The same angle, from minus half a turn up to but not including half.
constexpr int wrapped_angle(int angle) {
  return ((angle + full_turn / 2) & (full_turn - 1)) - full_turn / 2;
}

// Whole quarter turns, and then three shears. A shear only slides rows or columns along themselves,
// so no two cells ever land in one place and none is lost.
class Rotation {
 public:
  explicit Rotation(int angle);

  Point operator()(Point p) const {
    p = {p.x * quarter_.x - p.y * quarter_.y, p.x * quarter_.y + p.y * quarter_.x};
    p.x -= scaled(p.y, half_tangent_);
    p.y += scaled(p.x, sine_);
    p.x -= scaled(p.y, half_tangent_);
    return p;
  }
  // The point that is turned to `p`.
  Point inverse(Point p) const {
    p.x += scaled(p.y, half_tangent_);
    p.y -= scaled(p.x, sine_);
    p.x += scaled(p.y, half_tangent_);
    return {p.x * quarter_.x + p.y * quarter_.y, p.y * quarter_.x - p.x * quarter_.y};
  }

 private:
  static constexpr int fraction_bits = 14;
  static int scaled(int cells, int by) {
    return static_cast<int>((int64_t{cells} * by + (1 << (fraction_bits - 1))) >> fraction_bits);
  }

  Point quarter_;  // the cosine and sine of the quarter turns
  int sine_ = 0;   // of what is left, which is at most an eighth of a turn
  int half_tangent_ = 0;
};

}  // namespace sandlot
