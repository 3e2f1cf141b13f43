#include "common/scene/living_starters.hpp"

#include <cstdlib>

#include "common/scene/starters.hpp"

namespace sandlot {

void island(Sketch& s) {
  constexpr Rect sheet{0, 0, starter_size.width, starter_size.height};
  constexpr int sea = 490;
  constexpr int crater = 620;
  // A hill of earth, and a young volcano beside it.
  const auto ground = [](int x) {
    const int hill = 372 + std::abs(x - 360) * 5 / 9 - std::max(50 - std::abs(x - 360), 0) / -3;
    const int cone = 420 + std::abs(x - crater) * 3 / 5;
    return std::min({hill, cone, 566}) + Sketch::wave(x, 110, 3) + Sketch::wave(x, 37, 1);
  };
  s.box("water", {0, sea, sheet.right, sheet.bottom});
  s.sprinkle("fish", {10, sea + 12, 100, 540}, 500);
  s.sprinkle("fish", {860, sea + 12, 1014, 550}, 900);
  s.region("sand", sheet, [&](int x, int y) { return y >= ground(x); });
  s.region("dirt", {0, 0, 560, sheet.bottom},
           [&](int x, int y) { return y >= ground(x) + std::clamp((y - sea + 24) / 2, 0, 14); });
  s.region("stone", sheet, [&](int x, int y) {
    return y >= ground(x) + std::clamp((580 - x) / 2, 0, 60) + std::max(x - 720, 0) / 8;
  });
  s.box("lava", {crater - 2, 424, crater + 3, 560});
  s.box("vent", {crater - 2, 560, crater + 3, 566});
  for (int x = 200; x < 480; x += 4) s.box("grass-seed", {x, ground(x) - 1, x + 1, ground(x)});
  for (int x = 230; x < 440; x += 36) s.box("seed", {x, ground(x) - 2, x + 1, ground(x) - 1});
  for (const Point middle : {Point{128, 80}, Point{384, 90}, Point{640, 84}, Point{896, 80}})
    s.ellipse("cumulus", middle, middle.x == 384 ? 70 : 44, 14);
  s.climate({.weather = true});
}

void reactor(Sketch& s) {
  s.keep_size(Size{360, 200});
  constexpr int left = 452;
  constexpr int floor = 560;
  constexpr int top = floor - 44;
  constexpr int channels = 6;
  constexpr int pitch = 20;
  constexpr int right = left + channels * pitch;
  s.ellipse("concrete", {(left + right) / 2, floor}, 160, 170);
  s.ellipse("empty", {(left + right) / 2, floor}, 150, 160);
  s.box("concrete", {left - 110, floor, right + 110, starter_size.height});
  // Each channel has a plate of fuel, graphite on both sides of it, and a slot for a control rod.
  s.box("graphite", {left - 12, top, right + 8, floor});
  for (int x = left; x < right; x += pitch) {
    s.box("uranium", {x + 10, top + 4, x + 14, floor - 2});
    for (const int gap : {x + 8, x + 14}) s.box("empty", {gap, top + 4, gap + 2, floor - 8});
    s.box("empty", {x, top, x + 4, floor});
    s.box("piston-down", {x, top - 4, x + 4, top});
  }
  s.spring("neutron", {left + 2 * pitch + 7, top + 20, left + 2 * pitch + 8, top + 21});

  // The rods drop while the core is hot, or while the toggle is on.
  s.box("wire", {left - 40, top - 6, right - pitch + 4, top - 4});
  s.box("heat-sensor", {left + 2 * pitch + 10, top - 4, left + 2 * pitch + 14, top + 10});
  s.box("toggle", {left - 56, top - 14, left - 40, top + 2});
  s.sign({left - 48, top - 22}, "Stop");
  s.sign({right - pitch + 12, top + 6}, "", SignKind::thermometer);
  for (const int x : {left - 22, right + 8}) s.box("concrete", {x, top, x + 10, floor});
}

}  // namespace sandlot
