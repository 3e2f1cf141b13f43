#include "common/passes/reactions/react.hpp"

#include "common/passes/behaviours/behaviours.hpp"
#include "common/passes/blasts/blast.hpp"
#include "common/passes/displacement.hpp"
#include "common/passes/heat/phase_change.hpp"
#include "common/passes/reactions/embers.hpp"
#include "common/passes/reactions/fire.hpp"
#include "common/passes/stepper.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// A dilute solution reacts with a chance equal to its strength, and otherwise is used up to no
// effect. Returns whether it failed to react.
bool fizzles(const StepContext& step, Index at, Material into, Odds spent, Luck& luck) {
  const Ref& solvent = step.spec(at).solvent;
  if (!solvent || luck.below(full_strength) < strength_of(step.world.state(at))) return false;
  if (into != step.world.material(at) && luck.chance(spent)) step.become(at, solvent.id, luck);
  return true;
}

void make_product(const StepContext& step, Index at, Material into, int warms,
                  const std::array<Cell, 2>& sources, Luck& luck) {
  step.note_swelling(at, into);
  const Cell made = stained_as(step.rules, step.made(at, into, luck), sources[0]);
  step.replace(at, stained_as(step.rules, made, sources[1]));
  warm(step, at, warms);
}

// Tries the reaction table with each face in turn, from one picked by chance.
[[gnu::always_inline]] inline void meet_neighbours(const StepContext& step, Index at, int ticks,
                                                   Luck& luck) {
  World& world = step.world;
  const Material actor = world.material(at);
  const auto reaction_at = [&](Point face) {
    return step.rules.reaction_between(actor, world.material(step.offset(at, face)));
  };
  int partners = 0;
#pragma GCC unroll 4
  for (const Point face : faces) {
    partners |= step.rules.reaction_number(actor, world.material(step.offset(at, face)));
  }
  if (partners == 0) return;

  step.keep_awake(at);
  step.spend(1);
  const int first = luck.below(4);
  for (int i = 0; i < 4; ++i) {
    const Point face = faces[(first + i) % 4];
    const Reaction* reaction = reaction_at(face);
    if (reaction == nullptr || !luck.chance(reaction->odds.over(ticks))) continue;
    return carry_out(step, *reaction, at, step.offset(at, face), luck);
  }
}

// The counter falls by chance, so that a long life fits in a byte and is seldom written.
void age(const StepContext& step, Index at, const MaterialSpec& s, int ticks, Luck& luck) {
  constexpr int usual_life = full_life * 3 / 4;
  step.keep_awake(at);
  step.spend(1);
  if (luck.below(s.lifetime.ticks) >= usual_life * ticks) return;
  const int life = step.world.state(at).life;
  if (life > 1) return step.set_life(at, life - 1);

  // A solid that burns out lights its neighbours, so that a line of fuel, however thin, burns to
  // its end.
  const bool is_alight = s.ignites && s.phase == Phase::solid;
  if (is_alight && !step.rules.features().embers) light_all_around(step, at, luck);
  const Material into = luck.chance(s.lifetime.odds) ? s.lifetime.or_into.id : s.lifetime.into.id;
  if (is_alight && step.rules.features().embers) return burn_out(step, at, into, luck);
  step.become(at, into, luck);
}

void behave(const StepContext& step, Index at, Behaviour behaviour, Luck& luck) {
  switch (behaviour) {
    case Behaviour::shock:
      return feel_shock(step, at);
    case Behaviour::rocket:
      return climb(step, at, luck);
    case Behaviour::plant:
      return grow_plant(step, at, luck);
    case Behaviour::battery:
    case Behaviour::inverter:
      if (step.handoffs.pulses != nullptr) step.handoffs.pulses->emit(step, at);
      return;
    case Behaviour::cloner:
      return clone(step, at, luck);
    case Behaviour::drain:
      return swallow(step, at);
    case Behaviour::magma:
      return lose_heat(step, at, luck);
    case Behaviour::vapour:
      return condense(step, at, luck);
    default:
      if (behaviour != Behaviour::none && Stepper::has_seldom_passes)
        behave_seldom(step, at, behaviour, luck);
  }
}

}  // namespace

bool holds_at(const StepContext& step, const Conditions& when, Index at) {
  if (when == Conditions{}) return true;
  const int celsius = to_celsius(step.world.heat(at));
  const auto is_air = [&](Material m) {
    return m == Material::empty || step.rules.spec(m).oxidises;
  };
  if (celsius < when.over_celsius || celsius > when.under_celsius ||
      (when.airless && step.touches(at, is_air)))
    return false;
  if (when.over_pressure == -max_pressure_percent && when.under_pressure == max_pressure_percent)
    return true;
  const int pressure = pressure_on(step, at) * 100 / atmosphere;
  return pressure >= when.over_pressure &&
         std::min(pressure, max_pressure_percent) <= when.under_pressure;
}

void emit(const StepContext& step, const Reaction& reaction, Index from) {
  for (int i = 0; i < reaction.emitted && step.rules.sets().particles.contains(reaction.emits.id);
       ++i)
    step.handoffs.emissions.push_back({from, reaction.emits.id});
}

void warm(const StepContext& step, Index at, int degrees) {
  if (degrees == 0 || step.spec(at).conductivity == 0) return;
  Cell cell = step.world.cell(at);
  cell.heat = from_celsius(std::clamp(to_celsius(cell.heat) + degrees, min_celsius, max_celsius));
  step.world.put(at, cell);
}

void carry_out(const StepContext& step, const Reaction& reaction, Index at, Index with,
               Luck& luck) {
  if (would_hang(step, at, reaction.into.id) || would_hang(step, with, reaction.with_into.id))
    return;
  if (fizzles(step, at, reaction.into.id, reaction.spent, luck) ||
      fizzles(step, with, reaction.with_into.id, always, luck)) {
    return;
  }
  step.spend(effort_of_a_change);
  if (step.mixtures != nullptr)
    step.mixtures->note_change(step.world, at, with,
                               {Cause::touch, reaction.actor.id, reaction.with.id});
  emit(step, reaction, at);
  const std::array sources{step.world.cell(at), step.world.cell(with)};
  if (reaction.with_into.id != reaction.with.id)
    make_product(step, with, reaction.with_into.id, reaction.warms, sources, luck);
  // An actor that stays what it is has only its lifetime renewed.
  const bool stays = reaction.into.id == reaction.actor.id && step.spec(at).lifetime.ticks == 0;
  if (reaction.blast > 0) {
    detonate(step, at, reaction.blast);
  } else if (luck.chance(reaction.spent) && !stays) {
    make_product(step, at, reaction.into.id, reaction.warms, sources, luck);
    State state = step.world.state(at);
    if (reaction.shade >= 0 && reaction.into.id != Material::empty)
      state.shade = static_cast<uint8_t>(reaction.shade);
    step.world.put_state(at, state);
  }
  if (step.mixtures != nullptr)
    step.mixtures->note_reaction(step.world, at, reaction.actor.id, with, reaction.with.id);
}

void react_for(const StepContext& step, Index at, int ticks) {
  step.act_as(at);
  Luck luck = step.dice.luck(at, Purpose::react);
  const MaterialSpec& s = step.spec(at);
  meet_neighbours(step, at, ticks, luck);
  if (!step.has_moved(at)) age(step, at, s, ticks, luck);
  if (!step.has_moved(at)) burn(step, at, ticks, luck);
}

Reach react(const StepContext& step, Index at) {
  const World& world = step.world;
  const Material material = world.material(at);
  const MaterialSpec& s = step.rules.spec(material);
  const bool pulsing = step.rules.sets().conductors.contains(material) && world.state(at).life != 0;
  if (!pulsing && !step.rules.sets().reactive.contains(material)) return 0;

  step.act_as(at);
  Luck luck = step.dice.luck(at, Purpose::react);
  const auto its_turn = [&] { return !step.has_moved(at); };
  if (pulsing && step.handoffs.pulses != nullptr) step.handoffs.pulses->carry(step, at, luck);
  if (step.rules.sets().actors.contains(material)) meet_neighbours(step, at, 1, luck);
  if (s.lifetime.ticks > 0 && its_turn()) age(step, at, s, 1, luck);
  if (s.ignites && its_turn()) burn(step, at, 1, luck);
  const bool behaves = acts_every_tick(s.behaviour) &&
                       !step.rules.sets().circuit_parts.contains(material) &&
                       !is_switched_off(s, world.state(at));
  if (behaves && its_turn()) behave(step, at, s.behaviour, luck);
  if (!its_turn()) step.spend(2);
  // The longest reach is lightning's, which is well under a strip.
  return s.behaviour == Behaviour::none || s.behaviour == Behaviour::vapour ? 2 : strip_cells;
}

}  // namespace sandlot
