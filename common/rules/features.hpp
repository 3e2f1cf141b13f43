// What a version of the rules has, and how it is tuned. Code that differs between versions asks for
// one of these by name, and never for a version's number or for a pass.
//
// A default is how things were before the field was added, so a new field changes no old version.
#pragma once

#include <cstdint>

namespace sandlot {

struct Features {
  // Liquids and grains keep their speed, and can be stirred.
  bool momentum = false;
  // A pool keeps its speeds on its blocks, in the Flow, and not in its cells.
  bool currents = false;
  // Liquid that lands on a little of its own kind splashes.
  bool splashes = false;
  // Pistons and cloners push liquid aside, and valves, sieves and filters pass its pressure.
  bool displacement = false;
  // There is air, with pressure and wind, which can be blown.
  bool air = false;
  // A room can set its wind, gravity and speed.
  bool climate = false;
  // Solids can come loose, and be handled.
  bool pieces = false;
  // Power fills a conductor at once, and there are buttons to press. Otherwise it goes in pulses.
  bool circuits = false;
  // Things grow, rot, rust, soak and mix, a little at a time.
  bool slow_changes = false;
  // Cells can be dyed.
  bool dyes = false;
  // Ants float, and animals can walk behind a living tree.
  bool wildlife = false;
  // What a change of phase gives off is never lost: it looks further for space, or the change
  // waits.
  bool keeps_released_matter = false;
  bool signs = false;
  // A room can have materials of its own.
  bool packs = false;
  // What is melting draws heat from the melt around it, which so stays at the melting point.
  bool melting_cools = false;
  // A pin or a motor parts a plank from the post that it lies on, whatever the two are made of.
  bool pins_on_posts = false;
  // A hub takes the place of no cell that has melted or been rubbed out of its piece.
  bool solid_hubs = false;
  // Only what a person drew may hang in the air. Any other solid must be held by what it touches.
  bool support = false;
  // A piece takes along what is shut inside it, and creatures that stand on it.
  bool cargo = false;
  // Blows break what they hit, and a room can have weight break things too.
  bool fractures = false;
  // Pieces can be joined and driven. Machines, gases and jets act on them, and discs roll.
  bool joints = false;
  // A machine pushes gas and liquid out of its way, and acts on creatures too.
  bool media = false;
  // A change goes on through what it has made, and keeps its dye. Metal breaks into scrap.
  bool thorough_changes = false;
  // A room can have weather, and open edges.
  bool weather = false;
  // The last few of a kind of animal are not caught, and do not starve while there is food.
  bool refuges = false;
  // Solids that burn for long are tended apart from the sweep. They burn from the outside in.
  bool embers = false;
  // A lump of high explosive goes off as one blast, which can be very large and digs a crater.
  bool craters = false;
  // Players can have characters, and a world can be a course.
  bool characters = false;
};

struct Tuning {
  // A fill covers whatever it is pressed on, and not only what a stroke would paint over.
  bool fill_covers_anything = true;
  // The cells that keep a sprinkled stroke free of gaps lie along its middle, and not across it.
  bool solid_centre_line = true;
  // A shape sprinkles other cells in each tick, so that no preview can know which.
  bool shapes_vary_by_tick = true;
  // What the Heat and Cool brushes do in a tick.
  int heating_degrees = 20;
  int cooling_degrees = 8;
  // A shape does as much as a brush that is held for so long.
  int ticks_of_heat_in_a_shape = 12;
  // In cells a tick, sideways and upwards. Nothing falls faster than 8.
  int top_piece_speed = 8;
  // What one pass may do in a tick before the rest waits, where a cell's simplest turn counts 1.
  int effort_per_pass = INT32_MAX / 4;
};

}  // namespace sandlot
