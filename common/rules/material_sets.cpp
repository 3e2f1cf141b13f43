#include "common/rules/material_sets.hpp"

#include "common/rules/ruleset.hpp"

namespace sandlot {
namespace {

bool rests_at_room_temperature(const MaterialSpec& s) {
  return !s.holds_heat && !(s.heated.into && s.heated.celsius < room_celsius) &&
         !(s.cooled.into && s.cooled.celsius > room_celsius);
}

// Not wall, nor what moves by itself or is only held by something else.
bool is_structural(const MaterialSpec& s) {
  return s.phase == Phase::solid && s.strength != unbreakable && !is_animal(s.behaviour) &&
         s.behaviour != Behaviour::grass && s.behaviour != Behaviour::cling;
}

// Whether it leaves the top of its life free, for a stain.
bool is_dyeable(const MaterialSpec& s) {
  const Behaviour b = s.behaviour;
  return s.phase > Phase::gas && s.strength != unbreakable && s.lifetime.ticks == 0 &&
         s.life == 0 && s.look == Look::plain && s.conducts == Conduction::none &&
         (b == Behaviour::none || b == Behaviour::wet || b == Behaviour::soak ||
          (b >= Behaviour::portal_in && b != Behaviour::scrap));
}

}  // namespace

void add_to_sets(MaterialSets& sets, const Ruleset& rules, Material material) {
  const MaterialSpec& s = rules.spec(material);
  const Behaviour b = s.behaviour;
  const auto add = [&](MaterialSet& set, bool belongs) {
    if (belongs) set.add(material);
    return belongs;
  };
  const bool liquid = add(sets.liquids, s.phase == Phase::liquid);
  const bool powder = add(sets.powders, s.phase == Phase::powder);
  const bool viscous = add(sets.viscous, s.flow.value < always.value);
  const bool runny = add(sets.runny, liquid && !viscous);
  add(sets.thick, liquid && viscous);
  add(sets.fluids, s.phase <= Phase::liquid);
  add(sets.loose, liquid || powder);
  add(sets.settling, (liquid || powder) && !runny);
  const bool structural = add(sets.structural, is_structural(s));
  const bool firm =
      add(sets.firm, structural || (s.phase == Phase::solid && s.strength == unbreakable));
  add(sets.movable, !firm && material != Material::empty);
  add(sets.animals, is_animal(b));
  add(sets.sprouts, b == Behaviour::sprout);
  add(sets.swimmers, b == Behaviour::fish || b == Behaviour::swimmer);
  add(sets.cloners, b == Behaviour::cloner);
  add(sets.waters, material == rules.named().water || material == rules.named().salt_water ||
                       b == Behaviour::algae);
  add(sets.dyeable, rules.features().dyes && is_dyeable(s));
  add(sets.figured, !s.figure.empty());

  add(sets.fluttering, powder && s.flutter > 0);
  const bool particle = add(sets.particles, s.flight.speed > 0);
  add(sets.attractors, s.pull.strength != 0);
  add(sets.sticky, (liquid || powder) && s.sticks);
  add(sets.windborne, s.phase == Phase::gas && !particle && material != rules.named().cumulus &&
                          b != Behaviour::lightning && b != Behaviour::rocket &&
                          b != Behaviour::beam);
  add(sets.pumps, s.pumps != 0);
  const bool fan = add(sets.fans, s.blows != Point{});
  const bool media = rules.features().media;
  const bool grille =
      add(sets.grilles, fan || (media && (b == Behaviour::sieve || b == Behaviour::valve)));
  const bool porous = add(sets.porous, s.phase <= Phase::gas || grille);
  const bool breathing = add(sets.breathing, static_cast<bool>(s.smothered));
  add(sets.breathable, porous || breathing);
  add(sets.fuels, static_cast<bool>(s.fuel.catches));
  add(sets.unstable, !rests_at_room_temperature(s));

  const bool conducts = s.conducts != Conduction::none;
  add(sets.conductors, conducts && !rules.features().circuits);
  const bool wiring = add(sets.wiring, conducts && rules.features().circuits);
  const bool part = add(sets.circuit_parts, is_circuit_part(b) && b != Behaviour::crossing &&
                                                rules.features().circuits);
  const bool switched = add(sets.switched, s.switched);
  add(sets.screens, b >= Behaviour::sieve && b <= Behaviour::valve);
  const bool actuator = add(
      sets.actuators, is_actuator(b) || (b == Behaviour::cloner && rules.features().displacement) ||
                          (media && (fan || b == Behaviour::light_sensor)));
  add(sets.pistons, b == Behaviour::piston);
  add(sets.magnets, b == Behaviour::magnet);
  add(sets.thrusters, fan || s.thrust > 0);
  add(sets.machine_parts, wiring || part || switched || actuator || b == Behaviour::crossing);
  add(sets.reactive, sets.actors.contains(material) || s.ignites || s.lifetime.ticks > 0 ||
                         (acts_every_tick(b) && !part));

  const bool slow_actor = sets.slow_actors.contains(material) || sets.soakers.contains(material);
  add(sets.only_wetted, b == Behaviour::wet && !slow_actor);
  add(sets.slow, rules.features().slow_changes &&
                     (slow_actor || acts_slowly(b) || (powder && s.erodes) ||
                      (liquid && s.solvent) || b == Behaviour::plant || is_animal(b)));
}

}  // namespace sandlot
