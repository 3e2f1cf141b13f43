#include "common/scene/starters.hpp"

#include <cstdlib>

#include "common/scene/fiery_starters.hpp"
#include "common/scene/kit_starters.hpp"
#include "common/scene/lessons.hpp"
#include "common/scene/living_starters.hpp"
#include "common/scene/props.hpp"
#include "common/scene/rigged_starters.hpp"

namespace sandlot {
namespace {

constexpr int floor_y = starter_size.height;

void one_hourglass(Sketch& s, int middle, int half_height, int neck, std::string_view grains) {
  const int waist = floor_y - 14 - half_height;
  const int widest = half_height / 2;
  const auto half_width = [&](int y) {
    const int far = std::abs(y - waist);
    const int bend = std::max(far - widest / 2, 0);
    return neck + std::min(far * 4 / 5 - bend * bend / (3 * widest), widest);
  };
  const int glass = s.sturdy(4);
  const Rect bulb{middle - widest - 20, waist - half_height, middle + widest + 21,
                  waist + half_height};
  s.region("glass", bulb,
           [&](int x, int y) { return std::abs(x - middle) <= half_width(y) + glass; });
  s.region("empty", bulb, [&](int x, int y) { return std::abs(x - middle) <= half_width(y); });
  s.region(grains, {bulb.left, waist - half_height * 3 / 4, bulb.right, waist},
           [&](int x, int y) { return std::abs(x - middle) <= half_width(y); });
  for (const int y : {bulb.top - 14, bulb.bottom}) {
    s.box("wood", {bulb.left - 12, y, bulb.right + 12, y + 14});
  }
  for (const int x : {bulb.left - 4, bulb.right - 3}) {
    s.box("wood", {x, bulb.top, x + 7, bulb.bottom});
  }
}

void hourglass(Sketch& s) {
  one_hourglass(s, 512, 260, 2, "sand");
  one_hourglass(s, 190, 150, 1, "salt");
  one_hourglass(s, 834, 150, 0, "honey");
}

void fountain(Sketch& s) {
  s.box("void", {0, floor_y - 2, 1024, floor_y});
  s.box("void", {114, 533, 551, 536});
  // A water tower, kept full, and a pipe from it to the nozzle.
  s.box("water", {46, 90, 164, 170});
  s.cup("wall", {40, 60, 170, 176}, 6);
  // With momentum the jet is stronger, and takes more to feed.
  s.spring("water", s.rules().features().momentum ? Rect{55, 74, 155, 76} : Rect{97, 74, 113, 76});
  s.line("wall", 4 + s.sturdy(5), {{105, 180}, {105, 545}, {560, 545}, {560, 260}});
  s.line("water", 4, {{105, 165}, {105, 545}, {560, 545}, {560, 270}});
  s.box("wall", {556, 236, 565, 266});
  s.box("wall", {557, 226, 564, 236});
  s.box("water", {558, 226, 563, 270});

  const auto bowl = [&](int y, int half_width, int depth) {
    const Rect area{560 - half_width, y, 561 + half_width, y + depth + 9};
    const auto over_bed = [=](int x, int row) {
      const int far = std::abs(x - 560);
      return y + depth - depth * far * far / (half_width * half_width) - row;
    };
    s.region("water", area,
             [&](int x, int row) { return std::abs(x - 560) > 9 && over_bed(x, row) > -9; });
    s.region("stone", area, [&](int x, int row) {
      return std::abs(x - 560) > 8 && over_bed(x, row) <= 0 && over_bed(x, row) > -9;
    });
  };
  bowl(290, 70, 20);
  bowl(365, 150, 30);
  s.box("water", {306, 478, 551, 520});
  s.box("water", {570, 478, 814, 520});
  s.region("stone", {298, 470, 822, 528},
           [](int x, int y) { return std::abs(x - 560) > 8 && (x < 306 || x >= 814 || y >= 520); });
  s.sprinkle("fish", {320, 490, 540, 515}, 700);
  s.sprinkle("fish", {580, 490, 800, 515}, 700);
  s.sprinkle("vine", {96, 200, 97, 400}, 40);
}

void forest(Sketch& s) {
  const auto ground = [](int x) {
    const int from_pond = std::abs(x - 680);
    const int hollow = from_pond < 150 ? 70 - from_pond * from_pond * 70 / (150 * 150) : 0;
    return 420 + Sketch::wave(x + 300, 700, 26) + Sketch::wave(x, 230, 7) + hollow;
  };
  s.box("water", {500, 446, 820, 520});
  s.sprinkle("fish", {600, 445, 760, 470}, 350);
  s.region("mud", whole_sheet, [&](int x, int y) { return y >= ground(x); });
  s.region("dirt", whole_sheet, [&](int x, int y) { return y >= ground(x) + 7; });
  s.region("stone", whole_sheet, [](int x, int y) { return y >= 552 + Sketch::wave(x, 310, 12); });
  s.ellipse("coal", {250, 556}, 60, 9);
  for (const int x : {50, 150, 260, 390, 480, 880, 970})
    draw_tree(s, {x, ground(x)}, 110 + x % 9 * 11);
  s.sprinkle("water", {580, 120, 780, 400}, 300);
  s.sprinkle("seed", {8, 370, 520, 378}, 150);
  s.sprinkle("seed", {850, 370, 1016, 378}, 150);
  s.ellipse("burrow", {330, 485}, 11, 6);
  s.ellipse("empty", {330, 485}, 9, 4);
  s.box("ant", {324, 487, 337, 488});
  for (const Point centre : {Point{620, 110}, Point{680, 90}, Point{740, 104}}) {
    s.ellipse("cloud", centre, 46, 11);
  }
}

void circuit(Sketch& s) {
  s.box("concrete", {0, 556, 1024, floor_y});
  // A sign, which sand lights by pressing a switch.
  s.box("battery", {60, 196, 96, 236});
  s.line("wire", 1, {{96, 216}, {930, 216}});
  s.box("switch", {150, 208, 210, 222});
  s.cup("glass", {156, 40, 204, 110}, 3);
  s.box("sand", {159, 80, 201, 107});
  s.box("empty", {179, 107, 181, 110});
  for (const int x : {147, 210}) s.box("glass", {x, 168, x + 3, 215});
  for (int i = 0; i < 7; ++i) {
    s.line("wire", 1,
           {{306 + i * 96 + (i == 6 ? 24 : 0), 216}, {306 + i * 96 + (i == 6 ? 24 : 0), 160}});
  }
  s.letters("led", {294, 50}, 24, "SANDLOT");

  // A clock: an inverter that its own pulses silence, once they have been round the loop.
  s.line("wire", 1, {{150, 400}, {250, 400}, {250, 440}});
  s.line("iron", 1, {{250, 441}, {250, 480}, {140, 480}, {140, 406}});
  s.box("inverter", {132, 392, 150, 408});
  if (s.rules().features().circuits) {
    // There a loop takes no time, so it needs a delay in it.
    s.box("wire", {180, 479, 210, 482});
    s.box("delay", {210, 470, 230, 490});
  }
  s.line("wire", 1, {{250, 400}, {470, 400}});
  for (int x = 300; x <= 480; x += 60) {
    s.line("wire", 1, {{x, 400}, {x, 370}});
    s.ellipse("led", {x, 360}, 13, 13);
  }
  s.line("wire", 1, {{470, 400}, {480, 400}});

  // Salt water closes the gap between two wires.
  s.box("battery", {600, 516, 636, 556});
  s.cup("glass", {690, 476, 810, 556}, 4);
  s.box("salt-water", {694, 500, 806, 552});
  s.line("wire", 1, {{618, 515}, {618, 450}, {716, 450}, {716, 530}});
  s.line("wire", 1, {{784, 530}, {784, 450}, {900, 450}});
  s.ellipse("led", {920, 450}, 24, 24);
}

void foundry(Sketch& s) {
  s.box("concrete", {0, 556, 1024, floor_y});
  // Thermite on a beam, over a quenching tank.
  for (const int x : {50, 290}) s.box("concrete", {x, 300, x + 16, 556});
  s.box("iron", {40, 282, 316, 300});
  s.region("thermite", {130, 240, 226, 282},
           [](int x, int y) { return std::abs(x - 178) < y - 240; });
  s.line("fuse", 1, {{178, 250}, {178, 220}, {200, 210}});
  s.box("fire", {198, 204, 206, 211});
  s.box("water", {66, 490, 290, 556});

  // Salt water boils down to salt, and liquid nitrogen freezes a bath.
  s.box("salt-water", {394, 500, 496, 548});
  s.cup("glass", {390, 470, 500, 552}, 4);
  s.box("heater", {394, 548, 496, 556});
  s.box("water", {564, 520, 666, 552});
  s.cup("glass", {560, 450, 670, 556}, 4);
  s.box("liquid-nitrogen", {590, 340, 640, 390});

  // Acid, safe in glass until it has eaten through the plug.
  s.box("acid", {784, 220, 916, 316});
  s.cup("glass", {780, 190, 920, 320}, 4);
  s.box("iron", {842, 316, 858, 324});
  s.box("wood", {760, 390, 940, 410});
  s.box("stone", {770, 460, 930, 490});
  s.cup("glass", {730, 500, 980, 556}, 4);
}

void surf(Sketch& s) {
  const auto bed = [](int x) { return x < 520 ? 556 : 556 - (x - 520) * (x + 180) / 3900; };
  s.box("water", {0, 452, 1024, floor_y});
  s.sprinkle("fish", {220, 480, 560, 540}, 900);
  s.region("sand", whole_sheet, [&](int x, int y) { return y >= bed(x); });
  s.region("stone", {560, 470, 660, floor_y},
           [](int x, int y) { return y >= 484 + (x - 610) * (x - 610) / 36; });
  // A wall of water, with nothing to hold it.
  s.box("water", {0, 250, 130, 452});

  // A fuse burns along a tube on the sea bed, to a charge.
  s.line("glass", 1 + s.sturdy(3), {{386, 550}, {400, 550}, {400, 520}});
  s.ellipse("tnt", {400, 510}, 10, 10);
  s.line("fuse", 1, {{396, 550}, {400, 550}, {400, 515}});
  s.line("lit-fuse", 1, {{390, 550}, {395, 550}});

  // A tank with three holes: the lower, the stronger the jet.
  s.box("water", {876, 60, 1004, 214});
  s.cup("glass", {872, 30, 1008, 218}, 4);
  for (const int y : {100, 150, 200}) s.box("water", {872, y, 876, y + 1 + int{y < 150}});
  s.spring("water", {900, 40, 984, 42});
  // What comes over the top of the beach drains away.
  s.box("stone", {936, 440, 944, floor_y});
  s.box("empty", {944, 300, 1024, floor_y});
  s.box("void", {944, floor_y - 2, 1024, floor_y});
}

void draughts(Sketch& s) {
  s.box("concrete", {0, 556, 1024, floor_y});
  // A fan drives falling snow, and a dune of ash, against a fence.
  s.box("fan-right", {50, 500, 58, 556});
  s.region("ash", {80, 500, 240, 556},
           [](int x, int y) { return y >= 540 + std::abs(x - 160) / 5; });
  s.box("wood", {300, 520, 306, 556});
  s.spring("snow", {100, 440, 102, 442});
  s.spring("smoke", {66, 520, 68, 522});

  // A hearth under a tall chimney, which draws in the smoke from outside.
  s.box("stone", {420, 470, 560, 556});
  s.box("stone", {466, 300, 514, 470});
  s.box("empty", {476, 300, 504, 500});
  s.box("empty", {430, 482, 550, 556});
  s.box("empty", {420, 516, 430, 556});
  s.box("coal", {450, 546, 540, 556});
  s.box("wood", {456, 512, 534, 546});
  s.box("fire", {456, 506, 534, 512});
  s.spring("smoke", {404, 548, 406, 550});

  // A geyser: steam gathers under the lid, and drives the water up the pipe.
  const int wall = s.sturdy(5);
  s.box("iron", {630, 456, 770, 556});
  s.box("empty", {630 + wall, 456 + wall, 770 - wall, 556 - wall});
  s.box("water", {630 + wall, 476, 770 - wall, 556 - wall});
  s.box("heater", {630 + wall, 556 - wall, 680, 556});
  s.box("concrete", {727 - wall, 420, 733 + wall, 536});
  s.box("empty", {727, 420, 733, 476});
  s.box("water", {727, 476, 733, 536});

  // A glass boiler with no way out.
  const int glass = s.sturdy(2);
  s.ellipse("glass", {900, 500}, 46 + glass, 46 + glass);
  s.ellipse("empty", {900, 500}, 46, 46);
  s.region("water", {850, 500, 950, 550},
           [](int x, int y) { return (x - 900) * (x - 900) + (y - 500) * (y - 500) < 45 * 45; });
  s.box("heater", {886, 540, 914, 556});
}

void castle(Sketch& s) {
  constexpr int ground = 548;
  s.box("wall", {0, ground, 1024, floor_y});
  // Two towers and a gate. From the top down, so that each block is still on the ground when it is
  // set loose, and so comes away from those of other materials.
  for (const int left : {560, 800}) {
    for (const int x : {left - 4, left + 35, left + 74})
      s.loose_box("stone", {x, ground - 266, x + 18, ground - 248});
    for (int floor = ground - 186; floor <= ground; floor += 62) {
      s.loose_box("wood", {left - 6, floor - 62, left + 94, floor - 50});
      for (const int x : {left, left + 70}) s.loose_box("stone", {x, floor - 50, x + 18, floor});
      s.loose_box("glass", {left + 36, floor - 26, left + 52, floor});
    }
  }
  s.loose_box("wood", {666, ground - 98, 784, ground - 84});
  for (const int x : {674, 756}) s.loose_box("stone", {x, ground - 84, x + 20, ground});
  s.loose_box("tnt", {710, ground - 26, 740, ground});

  // A wrecking ball, held out by a prop that is on fire.
  s.box("iron", {236, 206, 506, 214});
  s.ellipse("iron", {226, 210}, 26, 26);
  s.handle(Handling::pin, {498, 210});
  s.box("paper", {224, 237 + s.sturdy(1), 229, ground});
  s.box("fire", {216, 400, 224, 440});
  s.box("fire", {229, 400, 237, 440});
  // Balls to throw.
  for (const int x : {50, 100, 150}) {
    s.ellipse("iron", {x, ground - 20}, 15, 15);
    s.handle(Handling::loosen, {x, ground - 20});
  }
}

void paddle_wheel(Sketch& s, std::string_view name, Point hub, int radius, Handling mount) {
  const int slant = radius * 7 / 10;
  for (const Point arm :
       {Point{radius, 0}, Point{0, radius}, Point{slant, slant}, Point{slant, -slant}}) {
    s.line(name, s.sturdy(3), {hub - arm, hub + arm});
  }
  s.ellipse(name, hub, radius / 2, radius / 2);
  s.handle(mount, hub);
}

void mill(Sketch& s) {
  // A spring feeds a flume, which pours over a wheel.
  s.box("stone", {60, 196, 310, 206});
  s.box("stone", {60, 150, 70, 196});
  s.spring("water", {90, 160, 130, 162});
  paddle_wheel(s, "wood", {300, 330}, 84, Handling::pin);

  // The pond spills over a weir, and drains away.
  s.box("water", {0, 470, 800, 560});
  s.box("stone", {0, 560, 1024, floor_y});
  s.box("stone", {800, 470, 812, 560});
  s.box("void", {812, 556, 850, 560});
  s.box("stone", {850, 500, 860, 560});
  s.loose_box("wood", {470, 460, 530, 476});
  s.loose_box("ice", {130, 464, 180, 496});
  const int hull = s.sturdy(2);
  const auto in_hull = [](int x, int y, int inset) {
    return y < 496 - inset && std::abs(x - 670) < 84 - inset - (y - 436) / 4;
  };
  s.region("iron", {580, 436, 760, 496}, [&](int x, int y) { return in_hull(x, y, 0); });
  s.region("empty", {580, 436, 760, 496}, [&](int x, int y) { return in_hull(x, y, hull); });
  s.handle(Handling::loosen, {670, 495});

  // A motor flings sand about.
  s.spring("sand", {930, 250, 933, 252});
  paddle_wheel(s, "iron", {942, 420}, 50, Handling::motor);
  s.box("void", {860, 556, 1024, 560});
}

// An empty room offers the first four.
constexpr std::array all{
    Starter{"blaze", "A house is on fire, and the next is catching. There is water in the tower.",
            blaze, Hour::night},
    Starter{"bomb", "A short fuse, in the middle of a town.", bomb},
    Starter{"volcano", "It erupts by night, and lava runs down to a wood and to the sea.", volcano,
            Hour::night},
    Starter{"surf", "A wave breaks on a beach, under three jets and over a depth charge.", surf},
    Starter{"cave", "Lamps, a camp fire, a pool of lava and a shaft of daylight.", cave, Hour::day},
    Starter{"hourglass", "Sand, salt and honey keep time.", hourglass},
    Starter{"fountain", "A water tower drives a jet over three basins.", fountain, Hour::day},
    Starter{"forest", "Trees, and seeds that grow in the rain, by a pond and an ants' nest.",
            forest, Hour::day},
    Starter{"circuit", "A switch, a sign, a clock and a salt-water bridge.", circuit, Hour::night},
    Starter{"demolition", "Charges bring a tower down, to fireworks.", demolition},
    Starter{"foundry", "Thermite cuts a beam, baths boil and freeze, and acid breaks out.", foundry,
            Hour::night},
    Starter{"draughts", "A fan, a chimney, a geyser, and a boiler that is about to burst.",
            draughts},
    Starter{"castle", "A wrecking ball waits on a burning prop, and there are balls to throw.",
            castle},
    Starter{"mill", "A stream turns a wheel, over a pond with an iron boat.", mill, Hour::day},
    Starter{"siege", "A cannon and a trebuchet, both lit, against four towers.", siege, Hour::day},
    Starter{"bridge", "A car crosses a bridge of planks and ropes. Cut one, or drive it back.",
            bridge, Hour::day},
    Starter{"crane", "A magnet lifts iron over a glasshouse. Drive the winch, or rub out the rope.",
            crane},
    Starter{"balloons", "Two balloons rise on their tethers, and a rocket is about to go up.",
            balloons, Hour::day},
    Starter{"terrarium", "Grass, rabbits and foxes, trees, bees and birds, and a pond.", terrarium,
            Hour::day},
    Starter{"island", "The sun lifts the sea, rain wears a hill down, and a volcano grows.", island,
            Hour::day},
    Starter{"reactor",
            "Uranium in graphite. Its rods drop when it is hot: erase the red sensor to see why.",
            reactor, Hour::night},
    Starter{"counter", "Latches count, and diodes light a display. Press the toggle to hold it.",
            counter},
    Starter{"sorter", "A belt takes a mixture over filters. Press the button to empty the bins.",
            sorter},
    Starter{"engine", "A boiler's jet of steam turns a wheel.", engine},
    Starter{"heating-curve", "A lesson: ice melts and water boils, and the thermometer waits.",
            heating_curve, Hour::dusk, true},
    Starter{"density-column", "A lesson: liquids find their layers, and solids their level.",
            density_column, Hour::dusk, true},
    Starter{"distillation", "A lesson: fresh water is boiled out of brine, and salt is left.",
            distillation, Hour::dusk, true},
};

}  // namespace

std::span<const Starter> starters() { return all; }

const Starter* find_starter(std::string_view name) {
  for (const Starter& starter : all) {
    if (starter.name == name) return &starter;
  }
  return nullptr;
}

Snapshot starter_snapshot(const Ruleset& rules, const Starter& starter, uint32_t seed, Size size,
                          Size sheet) {
  World world(rules, size, seed);
  Sketch sketch(world, sheet);
  starter.draw(sketch);
  Simulation simulation(std::move(world));
  for (const Command& command : sketch.commands()) simulation.apply(the_room, command);
  Climate climate = simulation.climate();
  climate.hour = starter.hour;
  simulation.set_climate(climate);
  return snapshot_of(simulation);
}

}  // namespace sandlot
