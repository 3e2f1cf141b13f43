#include "common/scene/lessons.hpp"

namespace sandlot {
namespace {

constexpr int bench_top = 556;

void bench(Sketch& s) { s.box("wall", {0, bench_top, 1024, 576}); }

}  // namespace

void heating_curve(Sketch& s) {
  bench(s);
  // A shallow sample on copper is all at one temperature. Thin rods bring it heat at a steady rate,
  // since the heater is far hotter than it ever gets. Rods of another length would not.
  s.keep_size(Size{300, 200});
  const int wall = s.sturdy(6);
  s.box("wall", {372 - wall, bench_top, 652 + wall, 576});
  s.cup("wall", {372 - wall, 470, 652 + wall, bench_top + wall}, wall);
  s.box("ice", {372, 525, 652, 534});
  s.box("copper", {372, 534, 652, 540});
  s.box("wall", {372, 540, 652, 548});
  for (int x = 378; x < 652; x += 14) s.box("copper", {x, 540, x + 1, 548});
  s.box("heater", {372, 548, 652, bench_top});
  // A hood takes the steam, which would otherwise rain back in.
  s.box("void", {300, 380, 724, 384});
  s.sign({512, 529}, "Sample", SignKind::thermometer);
  s.keep_size({});
  s.sign({190, 420},
         "Ice is heated at a steady rate. Open Instruments in the menu to see the graph.");
  s.sign({190, 530}, "Where does the line go flat? Where is the heat going then?");
  s.sign({840, 530}, "Try it with salt water, wax or alcohol.");
}

void density_column(Sketch& s) {
  bench(s);
  const int wall = s.sturdy(6);
  s.cup("wall", {422 - wall, 200, 602 + wall, bench_top + wall}, wall);
  // The heaviest is on top, so that they are seen to sort themselves.
  int top = 346;
  for (const std::string_view liquid : {"mercury", "water", "oil"}) {
    s.box(liquid, {422, top, 602, top + 70});
    top += 70;
  }
  int left = 120;
  for (const std::string_view solid : {"wood", "rubber", "stone", "iron", "gold"}) {
    s.loose_box(solid, {left, bench_top - 26, left + 26, bench_top});
    left += 50;
  }
  s.sign({512, 170}, "Mercury is on water, and water on oil. In what order will they settle?");
  s.sign({230, 510},
         "Wood, rubber, stone, iron and gold. Drop each in with the Hand. Where does it stop?");
  s.sign({800, 420},
         "In kg/m³: oil 850, water 1,000, mercury 13,500. What does that tell you of the solids?");
  s.sign({800, 530}, "Stir the layers. Do they come back?");
}

void distillation(Sketch& s) {
  bench(s);
  // The roof leads steam from a flask with hot rods to cold glass, from which it drips into a tank.
  const int wall = s.sturdy(8);
  const auto roof = [](int x) { return 480 - (std::min(x, 540) - 350) / 4; };
  s.region("wall", {350 - wall, 0, 680 + wall, bench_top}, [&](int x, int y) {
    const bool inside = x >= 350 && x < 680 && y >= roof(x);
    return y >= roof(x) - wall && !inside;
  });
  s.box("wall", {510, 478, 510 + wall, bench_top});
  s.box("salt-water", {350, 512, 510, 552});
  s.box("heater", {350, 552, 510, bench_top});
  // The rods stand clear of the salt that gathers round them, and a hot roof keeps the steam from
  // raining back, so that the flask boils dry.
  for (int x = 359; x < 510; x += 20) s.box("heater", {x, 500, x + 2, 552});
  s.region("heater", {350, 0, 510, bench_top},
           [&](int x, int y) { return y < roof(x) && y >= roof(x) - 3; });
  s.box("glass", {540, roof(540), 680, roof(540) + s.sturdy(4)});
  s.box("cooler", {540, roof(540) - 4, 680, roof(540)});
  s.sign({190, 470}, "Salt water boils on the left. Only the water leaves it.");
  s.sign({610, 408}, "Steam gives up its heat to cold glass, and falls as fresh water.");
  s.sign({850, 530}, "Select each side and press Count. Where has the salt gone?");
}

}  // namespace sandlot
