#include "common/rules/material_sets.hpp"

#include "common/rules/ruleset.hpp"

namespace sandlot {
namespace {

constexpr int least_ember_ticks = 200;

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

// Whether behave_seldom() has code for it, or for what it may grow into.
bool behaves_seldom(const MaterialSpec& s) {
  const Behaviour b = s.behaviour;
  return is_animal(b) || b == Behaviour::lightning || b == Behaviour::seed ||
         b == Behaviour::sprout || b == Behaviour::vine || b == Behaviour::virus ||
         b == Behaviour::dye || b == Behaviour::blossom || b == Behaviour::fruit;
}

}  // namespace

void add_to_sets(MaterialSets& sets, const Ruleset& rules, Material material) {
  const MaterialSpec& s = rules.spec(material);
  const Behaviour b = s.behaviour;
  const auto add = [&](MaterialSet& set, bool belongs) {
    if (belongs) set.add(material);
    return belongs;
  };
  const bool is_body = material == rules.named().body && material != Material::empty;
  const bool liquid = add(sets.liquids, s.phase == Phase::liquid);
  const bool powder = add(sets.powders, s.phase == Phase::powder);
  const bool viscous = add(sets.viscous, s.flow.value < always.value);
  const bool runny = add(sets.runny, liquid && !viscous);
  add(sets.thick, liquid && viscous);
  add(sets.fluids, s.phase <= Phase::liquid);
  add(sets.loose, liquid || powder);
  add(sets.settling, (liquid || powder) && !runny);
  const bool structural = add(sets.structural, is_structural(s) && !is_body);
  const bool firm =
      add(sets.firm, structural || (s.phase == Phase::solid && s.strength == unbreakable));
  add(sets.movable, !firm && material != Material::empty);
  add(sets.animals, is_animal(b));
  add(sets.sprouts, b == Behaviour::sprout);
  add(sets.swimmers, b == Behaviour::fish || b == Behaviour::swimmer);
  add(sets.cloners, b == Behaviour::cloner);
  add(sets.waters, material == rules.named().water || material == rules.named().salt_water ||
                       b == Behaviour::algae);
  add(sets.dyeable, rules.features().dyes && is_dyeable(s) && !is_body);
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
  // A wooden house is not airtight.
  const bool timber = add(sets.timber, s.fuel.catches && rules.spec(s.fuel.into.id).chars);
  add(sets.breathable, porous || breathing || timber);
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
  const bool is_machine =
      add(sets.machine_parts, wiring || part || switched || actuator || b == Behaviour::crossing);
  add(sets.pads, s.conducts == Conduction::pressed);
  add(sets.felt_by_circuits, is_machine || s.phase == Phase::solid || s.fuel.catches);
  const bool ember = add(sets.embers, rules.features().embers && structural && s.ignites &&
                                          s.lifetime.ticks >= least_ember_ticks &&
                                          b == Behaviour::none && s.thrust == 0);
  add(sets.fumes, s.phase == Phase::gas && s.lift > 0 && s.lifetime.ticks > 0 &&
                      s.lifetime.into.id == Material::empty);
  add(sets.reactive, !ember && (sets.actors.contains(material) || s.ignites ||
                                s.lifetime.ticks > 0 || (acts_every_tick(b) && !part)));

  // A reaction needs its actor, so its partners, which may be as common as water, are left out.
  const auto makes_something_seldom = [&](const Reaction& r) {
    return r.actor.id == material && (r.emits || behaves_seldom(rules.spec(r.into.id)) ||
                                      behaves_seldom(rules.spec(r.with_into.id)));
  };
  add(sets.seldom,
      is_machine || is_body || behaves_seldom(s) || particle || s.pull.strength != 0 || s.sticks ||
          (s.phase == Phase::gas && material == rules.named().cumulus) ||
          std::any_of(rules.reactions().begin(), rules.reactions().end(), makes_something_seldom));

  const bool slow_actor = sets.slow_actors.contains(material) || sets.soakers.contains(material);
  add(sets.only_wetted, b == Behaviour::wet && !slow_actor);
  add(sets.slow, rules.features().slow_changes &&
                     (slow_actor || acts_slowly(b) || (powder && s.erodes) ||
                      (liquid && s.solvent) || b == Behaviour::plant || is_animal(b)));
}

}  // namespace sandlot
