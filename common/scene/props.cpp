#include "common/scene/props.hpp"

#include <cstdlib>

namespace sandlot {

void draw_tree(Sketch& s, Point foot, int height) {
  const Point top = foot - Point{0, height * 3 / 4};
  const int crown = height / 5;
  for (const int side : {-1, 1}) {
    const Point bough = top + Point{side * crown, crown + side * crown / 3};
    s.ellipse("plant", bough, crown, crown * 2 / 3);
    s.line("wood", 1, {top + Point{0, crown * 2}, bough});
  }
  s.ellipse("plant", top, crown * 5 / 4, crown);
  s.line("wood", height / 36 + 1, {foot + Point{0, 3}, top + Point{0, crown}});
}

void draw_lamp_post(Sketch& s, Point foot, int height) {
  s.box("iron", {foot.x - 1, foot.y - height, foot.x + 1, foot.y + 4});
  s.ellipse("lamp", foot - Point{0, height + 2}, 3, 3);
}

Rect draw_house(Sketch& s, const House& house) {
  const int middle = house.foot.x;
  const int ground = house.foot.y;
  const Rect walls{middle - house.half_width, ground - house.storeys * storey_height,
                   middle + house.half_width, ground};
  const int thick = s.sturdy(7);
  const int eaves = house.half_width + 10;
  const int ridge = walls.top - eaves * 2 / 3;
  s.region("wood", {middle - eaves, ridge, middle + eaves, walls.top + thick}, [&](int x, int y) {
    const int under = y - ridge - std::abs(x - middle) * 2 / 3;
    return under >= 0 && under <= thick + 1;
  });
  for (int top = walls.top; top < ground; top += storey_height) {
    const int floor = top + storey_height;
    for (const int x : {walls.left, walls.right - thick}) {
      s.box(house.walls, {x, top, x + thick, floor + 4});
      s.box("glass", {x, top + 18, x + thick, top + 34});
    }
    s.box("wood", {walls.left, top, walls.right, top + thick});
    s.box("wood", {middle - 3, top, middle + 3, floor + 4});
    const int room = middle + (top / storey_height % 2 == 0 ? 1 : -1) * house.half_width / 2;
    s.box("wood", {room - 12, floor - 15, room + 12, floor - 12});
    for (const int x : {room - 10, room + 7}) s.box("wood", {x, floor - 12, x + 3, floor + 1});
    s.box("paper", {room - 6, floor - 20, room + 3, floor - 15});
    s.box("lamp", {2 * middle - room - 2, top + thick, 2 * middle - room + 2, top + thick + 3});
  }
  return walls;
}

void draw_lit_fuse(Sketch& s, std::initializer_list<Point> points) {
  s.line("fuse", s.sturdy(1), points);
  s.ellipse("lit-fuse", *points.begin(), 2, 2);
}

}  // namespace sandlot
