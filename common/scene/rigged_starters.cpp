#include "common/scene/rigged_starters.hpp"

#include "common/scene/props.hpp"
#include "common/scene/starters.hpp"

namespace sandlot {
namespace {

constexpr int turf = 548;

void draw_turf(Sketch& s, int left = 0, int right = starter_size.width) {
  s.box("concrete", {left, turf, right, starter_size.height});
}

void loose_ball(Sketch& s, std::string_view name, Point middle, int radius) {
  s.ellipse(name, middle, radius, radius);
  s.handle(Handling::loosen, middle);
}

// Storeys of two pillars and a slab, with a pane between. Each block is a cell clear of the next.
void loose_tower(Sketch& s, int left, int storeys, std::string_view pillars) {
  for (int floor = turf; floor > turf - storeys * 52; floor -= 52) {
    const int base = floor - s.gap();
    const int top = floor - 44 + s.gap();
    for (const int x : {left, left + 50}) s.loose_box(pillars, {x, top, x + 10, base});
    s.loose_box("glass", {left + 27, floor - 31, left + 33, base});
    s.loose_box("wood", {left - 5, floor - 52, left + 65, floor - 44});
  }
}

void cannon(Sketch& s) {
  constexpr Point breech{60, 506};
  const auto along = [&](int cells) { return breech + Point{cells * 4 / 5, -cells * 3 / 5}; };
  s.region("wood", {40, 500, 130, turf}, [](int x, int y) { return std::abs(x - 85) < y - 495; });
  s.line("wall", 18 + s.gap(), {breech, along(96)});
  s.line("empty", 10 + s.gap(), {breech, along(130)});
  // In a smaller world the full charge would throw the ball over the towers.
  const int charge = s.gap() > 1 ? 16 : 28;
  s.line("tnt", 10 + s.gap(), {breech, along(charge)});
  loose_ball(s, "iron", along(charge + 24), 9);
  // A spark through the barrel fires it: from the button, or once the fuse has warmed the sensor.
  draw_lit_fuse(s, {{22, 492}, {22, 510}});
  s.box("wire", {28, 505, 50, 508});
  s.box("button", {31, 497, 39, 505});
  s.box("heat-sensor", {24, 502, 28, 511});
}

void trebuchet(Sketch& s) {
  constexpr Point pivot{340, 420};
  constexpr Point tip{220, 480};
  s.line("wood", 4, {{388, 396}, tip, {212, 462}});
  s.ellipse("gold", {396, 392}, 17, 17);
  loose_ball(s, "iron", {229, 462 - 2 * s.gap()}, 7);
  s.handle(Handling::pin, pivot);
  for (const int x : {290, 390}) s.join(JointKind::rope, pivot, {x, turf});
  // One rope holds it down until the fuse gets there, and a slack one stops it.
  s.join(JointKind::rope, tip, {tip.x, turf});
  s.join(JointKind::rope, {260, 460}, {260, turf}, 190);
  draw_lit_fuse(s, {{180, 544}, {226, 544}});
}

void car(Sketch& s, Point rear) {
  const Point front = rear + Point{56, 0};
  s.box("wood", {rear.x - 16, rear.y - 21, front.x + 20, rear.y - 11});
  s.region("wood", {rear.x, rear.y - 37, front.x - 4, rear.y - 21}, [&](int x, int y) {
    return x < front.x - 4 - (rear.y - 21 - y) && x > rear.x + (rear.y - 21 - y) / 3;
  });
  s.box("glass", {rear.x + 10, rear.y - 33, rear.x + 34, rear.y - 24});
  s.box("iron", {front.x + 16, rear.y - 19, front.x + 22, rear.y - 9});
  for (const Point hub : {rear, front}) s.ellipse("coal", hub, 11, 11);
  for (const Point hub : {rear, front}) s.handle(Handling::motor, hub);
}

// An envelope of paper, and a basket on two ropes. Returns the middle of the basket's floor.
Point balloon(Sketch& s, Point middle, int radius, std::string_view gas) {
  const int skin = s.sturdy(3);
  s.ellipse("paper", middle, radius, radius + 8);
  s.ellipse(gas, middle, radius - skin, radius + 8 - skin);
  s.handle(Handling::loosen, middle - Point{0, radius + 7});
  const Point floor = middle + Point{0, radius + 58};
  s.cup("wood", {floor.x - 16, floor.y - 18, floor.x + 17, floor.y + 1}, s.sturdy(3));
  s.handle(Handling::loosen, floor);
  for (const int side : {-1, 1})
    s.join(JointKind::rope, middle + Point{side * radius * 7 / 10, (radius + 8) * 7 / 10},
           floor + Point{side * 15, -17});
  return floor;
}

}  // namespace

void siege(Sketch& s) {
  s.keep_shape();
  draw_turf(s);
  cannon(s);
  trebuchet(s);
  for (const int left : {560, 660, 760, 860})
    loose_tower(s, left, left == 660 || left == 760 ? 4 : 2, "brick");
  s.loose_box("tnt", {730, turf - 21, 750, turf - s.gap()});
}

void bridge(Sketch& s) {
  constexpr int deck = 400;
  constexpr int left = 300;
  constexpr int planks = 6;
  constexpr int plank = 60;
  constexpr int right = left + planks * plank;
  s.keep_shape();
  const int gap = s.gap();
  s.box("concrete", {0, deck, left - 1 - gap, starter_size.height});
  s.box("concrete", {right + gap, deck, starter_size.width, starter_size.height});
  s.box("water", {left - 1 - gap, 500, right + gap, starter_size.height});
  // A gantry, from which each joint of the deck hangs.
  s.box("iron", {left - 40, 210, right + 40, 220});
  for (const auto& [top, foot] :
       {std::pair(left - 36, left - 90), std::pair(right + 36, right + 90)})
    s.join(JointKind::weld, {top, 218}, {foot, deck});
  for (int x = left; x < right; x += plank)
    s.loose_box("wood", {x, deck, x + plank - gap, deck + 8});
  for (int x = left; x < right; x += plank) {
    if (x > left) s.handle(Handling::pin, {x + 1, deck + 4});
    for (const int end : {x + 6, x + plank - 6 - gap})
      s.join(JointKind::rope, {end, 219}, {end, deck});
  }
  s.join(JointKind::rope, {left - 3 - gap, deck + 4}, {left + 3, deck + 4});
  s.join(JointKind::rope, {right + 2 + gap, deck + 4}, {right - 4 - gap, deck + 4});
  car(s, {90, deck - 11 - gap});
  for (int row = 0; row < 4; ++row) {
    for (int x = 830 + 9 * row; x < 902 - 9 * row; x += 18)
      s.loose_box("sponge", {x, deck - 17 * (row + 1), x + 17 - gap, deck - 17 * row - gap});
  }
}

void crane(Sketch& s) {
  s.keep_shape();
  draw_turf(s);
  // A lattice mast, and a jib with a winch under its tip.
  for (const int x : {200, 236}) s.box("bronze", {x, 130, x + 6, turf});
  for (int y = 130; y + 40 < turf; y += 80)
    s.line("bronze", s.sturdy(1), {{203, y}, {239, y + 40}, {203, y + 80}});
  s.box("bronze", {120, 118, 620, 130});
  s.box("stone", {120, 130, 170, 170});
  constexpr Point winch{590, 146};
  s.ellipse("copper", winch, 14, 14);
  s.handle(Handling::motor, winch);
  s.loose_box("magnet", {570, 440, 611, 452});
  s.join(JointKind::rope, winch, {590, 440});
  for (const int x : {566, 584, 602}) s.loose_box("iron", {x, 464, x + 14, 478});

  // What they hang over.
  s.box("glass", {500, 480, 680, 484});
  for (const int x : {500, 676}) s.box("glass", {x, 484, x + 4, turf});
  s.box("glass", {504, 514, 676, 517});
  s.box("water", {504, 522, 676, turf});

  // A ball that swings on a rope, and a weight that bounces on springs.
  s.box("bronze", {760, 200, 900, 208});
  loose_ball(s, "iron", {670, 290}, 18);
  s.join(JointKind::rope, {830, 207}, {684, 282});
  loose_tower(s, 860, 4, "wood");
  s.loose_box("wood", {330, 200, 430, 210});
  for (const int x : {336, 424}) s.join(JointKind::spring, {x, 129}, {x, 200});
  s.loose_box("stone", {368, 150, 392, 174});
}

void balloons(Sketch& s) {
  s.keep_shape();
  draw_turf(s);
  for (const auto& [x, gas] : {std::pair(200, "helium"), std::pair(640, "hydrogen")}) {
    const Point floor = balloon(s, {x, 420}, 60, gas);
    s.box("rabbit", {floor.x, floor.y - 5, floor.x + 1, floor.y - 4});
    s.join(JointKind::rope, floor, {floor.x, turf}, x == 200 ? 280 : 230);
  }
  // A rocket, in line with the hydrogen.
  constexpr int rocket = 860;
  const int hull = 7 + std::max(s.gap(), 2);
  constexpr int height = 100;
  constexpr int nose = 540 - height;
  s.region("magnesium", {rocket - hull, nose, rocket + hull + 1, 540},
           [&](int x, int y) { return height * std::abs(x - rocket) <= 50 * (y - nose); });
  s.region("tin", {rocket - 18, 516, rocket + 19, 540},
           [&](int x, int y) { return std::abs(x - rocket) <= hull + (y - 516) / 3; });
  s.box("propellant", {rocket - 7, nose + height * 3 / 10, rocket + 8, 540});
  s.handle(Handling::loosen, {rocket, nose + height / 10});
  for (const int x : {rocket - 18, rocket + 12}) s.box("concrete", {x, 540 + s.gap(), x + 7, turf});
  draw_lit_fuse(s, {{rocket + 40, turf + 4}, {rocket, turf + 4}, {rocket, 543}});
}

}  // namespace sandlot
