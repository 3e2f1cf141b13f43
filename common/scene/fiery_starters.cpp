#include "common/scene/fiery_starters.hpp"

#include <cstdlib>

#include "common/scene/props.hpp"
#include "common/scene/starters.hpp"

namespace sandlot {
namespace {

void draw_street(Sketch& s, int level) {
  s.box("dirt", {0, level, whole_sheet.right, whole_sheet.bottom});
  s.region("stone", whole_sheet, [](int x, int y) { return y >= 564 + Sketch::wave(x, 310, 6); });
}

}  // namespace

void volcano(Sketch& s) {
  const auto ground = [](int x) {
    const int far = std::max(std::abs(x - 470) - 44, 0);
    const int slope = far < 330 ? far * 27 / 20 - far * far / 620 : 270 + (far - 330) / 5;
    return 256 + slope + Sketch::wave(x, 90, 3) + Sketch::wave(x, 34, 1);
  };
  s.box("salt-water", {560, 490, whole_sheet.right, whole_sheet.bottom});
  s.sprinkle("fish", {860, 500, 1020, 530}, 500);
  s.region("stone", whole_sheet, [&](int x, int y) { return y >= ground(x); });
  s.region("mud", {0, 0, 200, whole_sheet.bottom},
           [&](int x, int y) { return y < ground(x) && y >= ground(x) - 8; });
  for (const int x : {26, 74, 118, 166}) draw_tree(s, {x, ground(x) - 6}, 44 + x % 5 * 5);

  s.ellipse("lava", {470, 520}, 70, 24);
  s.line("lava", 5, {{470, 510}, {452, 430}, {480, 350}, {470, 270}});
  s.ellipse("lava", {470, 260}, 40, 22);
  s.box("empty", {420, 230, 520, 254});
  s.box("empty", {446, 250, 494, 262});
  s.region("lava", {330, 0, 600, whole_sheet.bottom}, [&](int x, int y) {
    return std::abs(x - 470) > 36 && y < ground(x) && y >= ground(x) - 3;
  });
  for (const int x : {424, 510}) s.spring("lava", {x, 246, x + 6, 247});
  // Nitro that drips into the crater is what makes it erupt.
  for (const int x : {452, 470, 487}) s.spring("nitro", {x, 247, x + 2, 248});
  s.spring("smoke", {460, 244, 480, 245});
}

void blaze(Sketch& s) {
  constexpr int street = 530;
  draw_street(s, street);
  draw_tree(s, {60, street}, 130);
  draw_house(s, {{200, street}, 62, 2, "brick"});
  const Rect burning = draw_house(s, {{420, street}, 90, 3});
  const Rect next_door = draw_house(s, {{600, street}, 66, 2});
  draw_tree(s, {722, street}, 150);
  for (const int x : {296, 790}) draw_lamp_post(s, {x, street}, 56);
  s.set_alight({burning.left - 20, 0, burning.right + 20, street - storey_height});
  s.set_alight({burning.left + 8, 0, burning.left + 90, street});
  s.set_alight({next_door.left - 12, 0, next_door.left + 40, next_door.top + 20});

  // A water tower, to put it out with.
  for (const int x : {850, 940}) s.box("iron", {x, 380, x + 5, street + 8});
  s.line("iron", 1, {{852, 520}, {942, 450}, {852, 384}});
  s.box("water", {844, 306, 952, 376});
  s.cup("glass", {838, 296, 958, 382}, s.sturdy(6));
}

void bomb(Sketch& s) {
  constexpr int street = 490;
  draw_street(s, street);
  for (const House& house : {House{{130, street}, 44, 1}, House{{262, street}, 46, 2, "brick"},
                             House{{390, street}, 44, 3}, House{{634, street}, 44, 2},
                             House{{762, street}, 46, 3, "brick"}, House{{894, street}, 44, 1}})
    draw_house(s, house);
  for (const int x : {36, 986}) draw_tree(s, {x, street}, 90);
  s.ellipse("tnt", {512, street - 4}, 62, 58);
  draw_lit_fuse(s, {{522, street - 78}, {512, street - 62}});
}

void cave(Sketch& s) {
  const auto hill = [](int x) {
    return 96 + Sketch::wave(x + 120, 760, 30) + Sketch::wave(x, 130, 4);
  };
  s.region("dirt", whole_sheet, [&](int x, int y) { return y >= hill(x); });
  s.region("stone", whole_sheet, [&](int x, int y) { return y >= hill(x) + 14; });
  for (const int x : {70, 150, 640, 730, 930}) draw_tree(s, {x, hill(x)}, 48 + x % 7 * 3);
  const auto roof = [](int x) {
    const int tooth = std::max(Sketch::wave(x, 74, 40) - 22, 0) * (x / 74 % 3 + 1);
    return 262 + Sketch::wave(x + 300, 620, 56) + Sketch::wave(x, 47, 5) + tooth +
           std::max(std::abs(x - 512) - 400, 0) * 2;
  };
  const auto floor = [](int x) {
    const int hollow = std::max(64 - (x - 330) * (x - 330) / 230, 0) +
                       std::max(46 - (x - 860) * (x - 860) / 90, 0);
    return 474 + Sketch::wave(x, 190, 5) + hollow;
  };
  s.region("empty", whole_sheet, [&](int x, int y) { return y >= roof(x) && y < floor(x); });
  // A shaft lets in the day, and a spring.
  s.box("stone", {262, hill(262) - 4, 342, 150});
  s.region("empty", {270, 0, 335, 330},
           [](int x, int y) { return std::abs(x - 302 - Sketch::wave(y, 150, 5)) < 14 + y / 40; });
  s.spring("water", {284, 150, 288, 151});
  s.region("water", {200, 486, 460, 560}, [&](int x, int y) { return y < floor(x); });
  s.box("void", {438, 482, 446, 485});
  s.sprinkle("fish", {270, 494, 390, 520}, 400);
  s.region("lava", {780, 486, 940, 560}, [&](int x, int y) { return y < floor(x); });
  s.spring("lava", {858, 517, 862, 521});

  // Pillars throw shadows from a lamp and from a fire.
  draw_lamp_post(s, {130, floor(130)}, 44);
  s.box("iron", {699, 230, 701, 370});
  s.ellipse("lamp", {700, 374}, 4, 4);
  for (const Point tip : {Point{176, 430}, Point{500, 420}, Point{626, 410}, Point{748, 400}}) {
    s.region("stone", {tip.x - 12, tip.y, tip.x + 12, 484},
             [&](int x, int y) { return std::abs(x - tip.x) * 7 < y - tip.y + 14; });
  }
  for (const int side : {-1, 1}) s.line("wood", 4, {{562 + side * 22, 472}, {562 - side * 5, 446}});
  s.set_alight({530, 430, 594, 480});
}

void demolition(Sketch& s) {
  constexpr int street = 520;
  draw_street(s, street);
  s.box("wall", {400, street, 680, street + 10});
  // From the top down, so that each block is still on the ground when it is set loose.
  for (int floor = street - 6 * 54; floor <= street; floor += 54) {
    for (const int x : {450, 541}) s.loose_box("wood", {x, floor - 54, x + 90, floor - 45});
    for (const int x : {456, 535, 614}) s.loose_box("brick", {x, floor - 45, x + 11, floor});
    for (const int x : {494, 574}) s.loose_box("glass", {x, floor - 24, x + 14, floor});
  }
  // Charges cut the pillars in turn.
  for (const auto& [charge, fuse] : {std::pair(Point{627, 500}, 34), std::pair(Point{548, 487}, 42),
                                     std::pair(Point{627, 390}, 44)}) {
    s.box("tnt", {charge.x, charge.y - 7, charge.x + 10, charge.y + 7});
    draw_lit_fuse(s, {charge + Point{10 + fuse, 0}, charge + Point{10, 0}});
  }
  for (const int x : {130, 240, 800, 910}) {
    draw_lit_fuse(s, {{x - 12 - x % 30, street + 1}, {x, street + 1}});
    s.box("firework", {x, street - 3, x + 1, street});
  }
}

}  // namespace sandlot
