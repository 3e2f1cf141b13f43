#include "common/scene/lessons.hpp"

namespace sandlot {
namespace {

constexpr int bench_top = 556;

void bench(Sketch& s) { s.box("wall", {0, bench_top, 1024, 576}); }

}  // namespace

void heating_curve(Sketch& s) {
  bench(s);
  // Heat spreads slowly through ice and water, so the sample is small and the pan has copper fins.
  const int wall = s.sturdy(6);
  s.cup("wall", {452 - wall, 440, 572 + wall, bench_top}, wall);
  s.box("ice", {452, 500, 572, 530});
  s.box("copper", {452, 530, 572, 540});
  s.box("wall", {452, 540, 572, 548});
  for (int x = 456; x < 572; x += 16) s.box("copper", {x, 540, x + 1, 548});
  s.box("heater", {452, 548, 572, 552});
  s.sign({512, 520}, "Sample", SignKind::thermometer);
  s.sign({250, 420}, "Ice is heated at a steady rate. Open Instruments in the menu to see the graph.");
  s.sign({780, 420}, "Where does the line go flat? Where is the heat going then?");
  s.sign({250, 520}, "Try again with salt in the water, or with wax or alcohol.");
}

void density_column(Sketch& s) {
  bench(s);
  const int wall = s.sturdy(4);
  s.cup("glass", {472 - wall, 200, 552 + wall, bench_top}, wall);
  // The heaviest is on top, so that they are seen to sort themselves.
  int top = 312;
  for (const std::string_view liquid : {"mercury", "honey", "water", "oil"}) {
    s.box(liquid, {472, top, 552, std::min(top + 60, bench_top - wall)});
    top += 60;
  }
  s.sign({250, 300}, "Four liquids, with the heaviest on top. In what order will they settle?");
  s.sign({250, 440}, "Then pour in sand, snow and iron filings. Where does each stop?");
  s.sign({780, 300}, "In kg/m³: oil 850, water 1000, honey 1400, mercury 13500.");
  s.sign({780, 440}, "Stir them up. Do they come back?");
}

void distillation(Sketch& s) {
  bench(s);
  const int wall = s.sturdy(6);
  // A flask on a hot plate, whose steam can only go under a cold, sloping roof and drip off it.
  s.cup("wall", {330 - wall, 330, 700 + wall, bench_top}, wall);
  s.box("wall", {330 - wall, 330, 700 + wall, 330 + wall});
  s.box("wall", {470, 440, 470 + wall, bench_top});
  s.box("salt-water", {330, 490, 470, 540});
  s.box("heater", {330, 540, 470, bench_top - wall});
  s.box("ice", {520, 330 + wall, 700, 350});
  s.sign({400, 520}, "Brine", SignKind::thermometer);
  s.sign({400, 380}, "Vapour", SignKind::gauge);
  s.sign({170, 420}, "Salt water boils on the left. Only the water leaves it.");
  s.sign({610, 300}, "Steam gives up its heat here, and falls as fresh water.");
  s.sign({860, 480}, "Select each side and press Count. Where has the salt gone?");
}

}  // namespace sandlot
