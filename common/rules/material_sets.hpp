// The materials that each pass looks for.
#pragma once

#include "common/rules/material_set.hpp"

namespace sandlot {

class Ruleset;

struct MaterialSets {
  MaterialSet liquids;
  MaterialSet runny;     // liquids that are not viscous, and so make waves
  MaterialSet thick;     // the other liquids
  MaterialSet settling;  // powders and viscous liquids, which lie still under a slow current
  MaterialSet cloners;
  MaterialSet swimmers;  // solids that a current carries
  MaterialSet
      structural;       // solids that hold each other up, and can come loose: not wall or animals
  MaterialSet firm;     // those and wall, which stop a piece and can hold a joint
  MaterialSet movable;  // all else but air, which a piece pushes aside
  MaterialSet animals;
  MaterialSet sprouts;
  MaterialSet powders;
  MaterialSet loose;  // liquids and powders
  MaterialSet fluttering;
  MaterialSet windborne;  // gases that do not steer themselves
  MaterialSet fans;
  MaterialSet pumps;
  MaterialSet porous;  // air, gases and grilles
  MaterialSet
      grilles;  // solids that air passes: fans, and under rules with media sieves and open valves
  MaterialSet particles;
  MaterialSet attractors;  // and what repels
  MaterialSet sticky;
  MaterialSet fluids;      // air, gases and liquids
  MaterialSet viscous;     // do not always flow when they can
  MaterialSet fuels;       // a flame can light them
  MaterialSet conductors;  // of pulses, which rules with circuits do not have
  MaterialSet actors;      // come first in a reaction
  MaterialSet reactive;    // may act before they move: actors, and what burns, ages or behaves, but
                           // for embers
  MaterialSet unstable;    // cannot rest at room temperature
  MaterialSet waters;      // what wets sand, and fish can live in
  MaterialSet dyeable;
  MaterialSet figured;
  MaterialSet breathing;   // burn, and go out without air
  MaterialSet embers;      // solids that burn for long, under rules that tend those apart
  MaterialSet timber;      // fuels that burn to an ember that chars
  MaterialSet fumes;       // gases that rise, and come to nothing
  MaterialSet breathable;  // those that breathe, timber, and what is porous

  MaterialSet slow;         // have a turn in the slow pass
  MaterialSet slow_actors;  // come first in a slow reaction
  MaterialSet conditional;  // come first in a reaction that has conditions
  MaterialSet soakers;      // come first in one that goes on through what it makes
  MaterialSet skins;        // are what those make
  MaterialSet only_wetted;  // have a turn only to get wet, or dry

  MaterialSet wiring;         // conductors, under rules with circuits
  MaterialSet circuit_parts;  // batteries, sensors, gates and the like
  MaterialSet switched;
  MaterialSet screens;  // valves, sieves and filters
  MaterialSet actuators;
  MaterialSet pistons;
  MaterialSet magnets;
  MaterialSet thrusters;      // fans and jets
  MaterialSet machine_parts;  // all of those but the thrusters, and crossings
  MaterialSet pads;           // which conduct while something lies on them
  // What can change where power goes: parts, solids, which shut corners, and fuel.
  MaterialSet felt_by_circuits;

  MaterialSet seldom;  // what the seldom passes act on, and what gives off particles
};

// Adds a material to each set that it belongs in. The actors of reactions must be there already.
void add_to_sets(MaterialSets& sets, const Ruleset& rules, Material material);

}  // namespace sandlot
