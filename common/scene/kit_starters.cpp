#include "common/scene/kit_starters.hpp"

#include <cstdlib>

namespace sandlot {
namespace {

// Lays straight wires, with a crossing wherever one passes over another.
class Loom {
 public:
  static constexpr int width = 4;

  void route(std::initializer_list<Point> points) {
    for (const Point* p = points.begin(); p + 1 != points.end(); ++p) {
      const Rect wire{std::min(p[0].x, p[1].x), std::min(p[0].y, p[1].y),
                      std::max(p[0].x, p[1].x) + width, std::max(p[0].y, p[1].y) + width};
      (p[0].x == p[1].x ? upright_ : level_).push_back(wire);
    }
  }

  void draw(Sketch& s) const {
    for (const Rect wire : upright_) s.box("wire", wire);
    for (const Rect wire : level_) {
      s.box("wire", wire);
      for (const Rect other : upright_) {
        if (other.left > wire.left && other.right < wire.right && wire.top > other.top &&
            wire.bottom < other.bottom) {
          s.box("crossing", Rect{other.left, wire.top, other.right, wire.bottom}.grown(width));
        }
      }
    }
  }

 private:
  std::vector<Rect> upright_;
  std::vector<Rect> level_;
};

constexpr int bit_column(int bit, bool inverted) { return 60 + 72 * bit + (inverted ? 36 : 0); }
constexpr int segment_column(int segment) { return 430 + 36 * segment; }
constexpr int digit_row(int digit) { return 184 + 24 * digit; }

// An inverter that a delay silences. The toggle holds it, and the button counts by hand.
void counter_clock(Sketch& s, Loom& loom) {
  s.box("toggle", {40, 12, 80, 48});
  s.box("iron", {80, 28, 100, 32});
  s.box("iron", {88, 32, 92, 56});
  s.box("inverter", {100, 20, 116, 40});
  loom.route({{116, 28}, {200, 28}, {200, 72}, {60, 72}, {60, 84}});
  s.box("iron", {170, 56, 200, 60});
  s.box("delay", {150, 48, 170, 66});
  loom.route({{146, 56}, {88, 56}});
  s.box("button", {204, 12, 244, 48});
}

// Four latches in a chain, each with a column for its bit and one for the opposite.
void counter_bits(Sketch& s, Loom& loom) {
  for (int bit = 0; bit < 4; ++bit) {
    const int x = bit_column(bit, false);
    s.box("iron", {x, 88, x + 4, 100});
    s.box("latch", {x - 6, 100, x + 12, 116});
    loom.route({{x, 116}, {x, 556}});
    loom.route({{x, 128}, {x + 56, 128}});
    if (bit < 3) loom.route({{x + 56, 128}, {x + 56, 84}, {x + 72, 84}});
    s.box("iron", {x + 36, 132, x + 40, 140});
    s.box("inverter", {x + 30, 140, x + 46, 152});
    loom.route({{x + 36, 152}, {x + 36, 556}});
  }
}

// A row has power if any bit is not its digit's. An inverter turns that into the digit's segments.
void counter_decoder(Sketch& s, Loom& loom) {
  constexpr std::array<int, 16> segments_of{0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07,
                                            0x7f, 0x6f, 0x77, 0x7c, 0x39, 0x5e, 0x79, 0x71};
  for (int digit = 0; digit < 16; ++digit) {
    const int y = digit_row(digit);
    loom.route({{44, y}, {350, y}});
    s.box("iron", {354, y, 366, y + 4});
    s.box("inverter", {366, y - 6, 382, y + 10});
    loom.route({{382, y}, {660, y}});
    for (int bit = 0; bit < 4; ++bit) {
      const int x = bit_column(bit, (digit >> bit & 1) != 0);
      s.box("iron", {x + 4, y - 12, x + 14, y - 8});
      s.box("diode", {x + 14, y - 14, x + 24, y});
    }
    for (int segment = 0; segment < 7; ++segment) {
      if ((segments_of[digit] >> segment & 1) == 0) continue;
      const int x = segment_column(segment);
      s.box("iron", {x - 18, y - 8, x - 14, y});
      s.box("diode", {x - 20, y - 16, x, y - 8});
    }
  }
}

void counter_display(Sketch& s, Loom& loom) {
  struct Segment {
    Rect lamp;
    int down_at;  // where its wire comes down
    Point end;
  };
  constexpr std::array<Segment, 7> segments{{{{790, 170, 900, 194}, 840, {840, 166}},
                                             {{904, 198, 928, 298}, 944, {928, 240}},
                                             {{904, 330, 928, 430}, 964, {928, 380}},
                                             {{790, 434, 900, 458}, 684, {786, 444}},
                                             {{762, 330, 786, 430}, 720, {758, 380}},
                                             {{762, 198, 786, 298}, 740, {758, 240}},
                                             {{790, 302, 900, 326}, 702, {786, 312}}}};
  for (int i = 0; i < 7; ++i) {
    const auto& [lamp, down_at, end] = segments[i];
    const int over = 30 + 18 * i;
    s.box("led", lamp);
    loom.route({{segment_column(i), 556},
                {segment_column(i), over},
                {down_at, over},
                {down_at, end.y},
                end});
  }
}

}  // namespace

void terrarium(Sketch& s) {
  const auto ground = [](int x) {
    const int pond = std::max(x - 760, 0);
    return 470 + Sketch::wave(x + 100, 520, 16) + Sketch::wave(x, 170, 4) +
           std::min(pond * pond / 110, 76);
  };
  s.box("water", {740, 486, 1024, 576});
  s.box("algae", {860, 485, 1000, 486});
  s.sprinkle("fish", {850, 490, 1020, 526}, 260);
  for (const int x : {880, 990}) s.box("pike", {x, 512, x + 1, 513});
  s.region("dirt", whole_sheet, [&](int x, int y) { return y >= ground(x); });
  s.region("mud", whole_sheet,
           [&](int x, int y) { return y >= ground(x) && y < ground(x) + (x > 740 ? 22 : 2); });
  s.region("stone", whole_sheet, [](int x, int y) { return y >= 560 + Sketch::wave(x, 310, 6); });
  const auto over_ground = [&](std::string_view name, int first, int every, int height) {
    for (int x = first; x < 760; x += every)
      s.box(name, {x, ground(x) - height, x + 1, ground(x) - height + 1});
  };
  over_ground("grass-seed", 2, 3, 1);
  over_ground("seed", 30, 31, 2);
  over_ground("rabbit", 16, 44, 12);
  over_ground("fox", 120, 420, 20);
  over_ground("ant", 210, 170, 16);
  over_ground("person", 300, 140, 24);
  over_ground("bird", 250, 350, 150);
  over_ground("bee", 60, 110, 60);
}

void counter(Sketch& s) {
  Loom loom;
  counter_clock(s, loom);
  counter_bits(s, loom);
  counter_decoder(s, loom);
  counter_display(s, loom);
  loom.draw(s);
}

void sorter(Sketch& s) {
  // A belt takes a mixture over a filter for each thing in turn.
  s.box("conveyor-right", {40, 200, 880, 206});
  s.spring("sand", {80, 150, 81, 151});
  s.spring("rust", {110, 150, 111, 151});
  s.spring("gravel", {140, 150, 141, 151});
  s.spring("sugar", {170, 150, 171, 151});
  for (int bin = 0; bin < 4; ++bin) {
    const int left = 300 + 170 * bin;
    const std::string_view name = std::array{"sand", "rust", "gravel", "sugar"}[bin];
    for (int x = left + 84; bin < 3 && x < left + 150; x += 6)
      s.taught("filter", name, {x, 200, x + 1, 206});
    for (const int x : {left, left + 170}) s.box("glass", {x, 300, x + 4, 500});
    // A lamp shows that the bin has something in it.
    s.taught("detector", name, {left + 70, 480, left + 100, 486});
    s.ellipse("led", {left + 85, 470}, 10, 10);
  }
  s.box("valve", {300, 500, 984, 508});
  s.box("void", {280, 572, 1004, 576});
  s.box("wire", {200, 502, 300, 506});
  s.box("button", {150, 480, 200, 528});
}

void engine(Sketch& s) {
  s.box("concrete", {0, 556, 1024, 576});
  s.box("void", {430, 552, 1024, 556});
  // A boiler, which a spring keeps wet. Its only way out is a nozzle at the rim of a wheel.
  const int wall = s.sturdy(8);
  s.box("bronze", {200, 400, 420, 556});
  s.box("empty", {200 + wall, 400 + wall, 420 - wall, 548 - wall});
  s.box("water", {200 + wall, 500, 420 - wall, 548 - wall});
  s.spring("water", {250, 480, 272, 481});
  s.box("heater", {200 + wall, 548 - wall, 420 - wall, 548});
  s.box("bronze", {420, 416 - wall, 470, 424 + wall});
  s.box("empty", {420 - wall, 416, 470, 424});
  const Point hub{526, 376};
  for (const Point arm : {Point{50, 0}, Point{0, 50}, Point{35, 35}, Point{35, -35}})
    s.line("wood", s.sturdy(1), {hub - arm, hub + arm});
  s.ellipse("wood", hub, 7, 7);
  s.handle(Handling::pin, hub);
}

}  // namespace sandlot
