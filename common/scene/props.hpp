// Things that several scenes have in them.
#pragma once

#include "common/scene/sketch.hpp"

namespace sandlot {

// `foot` is the middle of where each stands.
void draw_tree(Sketch& s, Point foot, int height);
void draw_lamp_post(Sketch& s, Point foot, int height);

struct House {
  Point foot;
  int half_width = 50;
  int storeys = 2;
  std::string_view walls = "wood";
};
inline constexpr int storey_height = 52;
// With floors, windows, furniture and a lamp. Returns the rectangle of its walls.
Rect draw_house(Sketch& s, const House& house);

// A fuse that is lit at its first point.
void draw_lit_fuse(Sketch& s, std::initializer_list<Point> points);

}  // namespace sandlot
