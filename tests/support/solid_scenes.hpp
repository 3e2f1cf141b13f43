// Apparatus for the tests of loose solids.
#pragma once

#include "tests/support/lab.hpp"

namespace sandlot {

inline void use_hand(Lab& lab, Handling handling, Point at, int player = 1) {
  lab.simulation().apply(static_cast<PlayerId>(player), Handle{handling, at});
}

inline void add_loose(Lab& lab, std::string_view material, Rect area) {
  lab.fill(material, area);
  use_hand(lab, Handling::loosen, {area.left, area.top});
}

inline void draw_disc(Lab& lab, std::string_view material, Point middle, int radius) {
  const Brush brush{material_named(material)};
  const Point by{radius, radius};
  if (brush.material != Material::empty)
    paint(lab.world(), Shape{Figure::ellipse, false, {}, middle - by, middle + by}, 0);
  paint(lab.world(), Shape{Figure::ellipse, false, brush, middle - by, middle + by}, 0);
}

inline void add_ball(Lab& lab, std::string_view material, Point middle, int radius) {
  draw_disc(lab, material, middle, radius);
  use_hand(lab, Handling::loosen, middle);
}

inline void join(Lab& lab, JointKind kind, Point from, Point to, int length = 0) {
  lab.simulation().apply(PlayerId{1}, Join{kind, from, to, length});
}

inline Point middle_of(Rect box) {
  return {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

// A wooden body on two wheels of coal, whose rear one stands at `foot`.
inline void add_car(Lab& lab, Point foot, Handling axle = Handling::motor) {
  for (const int x : {foot.x, foot.x + 40}) draw_disc(lab, "coal", {x, foot.y - 9}, 8);
  lab.fill("wood", {foot.x - 10, foot.y - 25, foot.x + 51, foot.y - 17});
  for (const int x : {foot.x, foot.x + 40}) use_hand(lab, axle, {x + 2, foot.y - 8});
}

// An open iron hull, just over a pond whose surface is at row 90.
inline Lab boat_on_a_pond() {
  Lab lab(Size{240, 170});
  lab.fill("water", {0, 90, 240, 170});
  lab.fill("iron", {60, 38, 180, 88});
  lab.fill("empty", {62, 38, 178, 86});
  use_hand(lab, Handling::loosen, {120, 87});
  return lab;
}

// A wooden cross on a pin at (100, 90), with a spring over its right arm and a drain below.
inline Lab wheel_under(std::string_view stream, Handling mount = Handling::pin) {
  Lab lab(Size{200, 170});
  lab.fill("wood", {60, 88, 141, 93});
  lab.fill("wood", {98, 50, 103, 131});
  use_hand(lab, mount, {100, 90});
  lab.fill("cloner", {120, 10, 128, 11});
  lab.fill(stream, {120, 11, 128, 12});
  lab.fill("void", {0, 168, 200, 170});
  return lab;
}

// A tree with two boughs, and a flame where each meets the trunk.
inline Lab burning_tree() {
  Lab lab(Size{200, 160});
  lab.fill("wood", {92, 30, 108, 160});
  for (int i = 0; i < 60; ++i) {
    lab.fill("wood", {91 - i, 90 - i / 2, 92 - i, 95 - i / 2});
    lab.fill("wood", {108 + i, 70 - i / 3, 109 + i, 75 - i / 3});
  }
  lab.fill("ember", {86, 87, 88, 94});
  lab.fill("ember", {112, 68, 114, 74});
  return lab;
}

}  // namespace sandlot
