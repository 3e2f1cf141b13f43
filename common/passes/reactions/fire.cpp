#include "common/passes/reactions/fire.hpp"

#include "common/passes/blasts/blast.hpp"

namespace sandlot {
namespace {

constexpr int cells_from_burning_gas = 4;
constexpr int thickest_licked_beam = 12;

// A bit for each of the neighbours in `around` that is fuel, found without a branch for each.
uint64_t fuel_around(const StepContext& step, Index at) {
  uint64_t found = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < around.size(); ++i) {
    found |= uint64_t{step.rules.is_fuel(step.world.material(step.offset(at, around[i])))} << i;
  }
  return found;
}

bool feeds_fire(const StepContext& step, Material material) {
  return material == Material::empty || step.rules.spec(material).oxidises;
}

bool burns_with_air(const StepContext& step, Index at) {
  const Fuel& fuel = step.spec(at).fuel;
  return fuel.blast == 0 && step.rules.spec(fuel.into.id).smothered;
}

// A gas burns only where it has mixed with air.
bool is_mixed_with_air(const StepContext& step, Index at) {
  constexpr int mixing_cells = 32;
  return std::any_of(faces.begin(), faces.end(), [&](Point face) {
    Index next = step.offset(at, face);
    for (int i = 0; i < mixing_cells && step.is_airy(next); ++i, next = step.offset(next, face)) {
      if (feeds_fire(step, step.world.material(next))) return true;
    }
    return false;
  });
}

bool can_catch(const StepContext& step, Index at) {
  const Material material = step.world.material(at);
  if (!step.rules.is_fuel(material)) return false;
  if (step.rules.is_airy(material) && burns_with_air(step, at)) return is_mixed_with_air(step, at);
  return !step.rules.spec(material).fuel.needs_air || in_air(step, at);
}

// A wind tears a flame off its fuel, and so spreads the fire downwind.
Odds clinging_odds(const StepContext& step, Index at) {
  if (step.air == nullptr) return percent(90);
  const int wind = std::abs(step.air->velocity(step.world.layout().point(at)).x);
  return wind > air_cell_speed / 3 ? percent(40) : percent(90);
}

void shed_flame(const StepContext& step, Index at, Luck& luck) {
  constexpr std::array<Point, 5> ways{{{0, -1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}}};
  const Point way = ways[luck.below(ways.size())];
  Index to = step.offset(at, way);
  // In a world of three dimensions a flame would lick round a beam, so here some go through.
  const MaterialSet& timber = step.rules.sets().timber;
  if (way.y <= 0 && timber.contains(step.world.material(to)) && luck.chance(one_in(24))) {
    for (int i = 0; i < thickest_licked_beam && timber.contains(step.world.material(to)); ++i)
      to = step.offset(to, way);
  }
  const Material there = step.world.material(to);
  if (there == Material::empty || there == step.named.smoke) step.become(to, step.named.fire, luck);
}

void shoot_flames(const StepContext& step, Index at, Luck& luck) {
  for (const Point face : faces) {
    const Index to = step.offset(at, face);
    const Material there = step.world.material(to);
    if (there != Material::empty && there != step.named.smoke) continue;
    Cell flame = new_cell(step.rules, step.named.fire, luck);
    const int speed = luck.between(max_speed / 2, max_speed);
    const int spread = luck.between(-2, 2);
    flame.state =
        flame.state.at_speeds(face.x * speed + face.y * spread, face.y * speed + face.x * spread);
    step.replace(to, flame);
  }
}

}  // namespace

bool in_air(const StepContext& step, Index at) {
  return std::any_of(faces.begin(), faces.end(),
                     [&](Point face) { return step.is_airy(step.offset(at, face)); });
}

bool has_air_to_catch(const StepContext& step, Index at) {
  return !burns_with_air(step, at) ||
         step.touches(at, [&](Material material) { return feeds_fire(step, material); });
}

void ignite(const StepContext& step, Index at, Luck& luck) {
  const Fuel& fuel = step.spec(at).fuel;
  step.spend(effort_of_a_change);
  if (step.mixtures != nullptr) step.mixtures->note_change(step.world, at, Cause::flame);
  if (fuel.blast > 0) {
    detonate(step, at, fuel.blast);
  } else {
    if (step.air != nullptr) {
      const bool sudden = step.is_airy(at);
      step.handoffs.puffs.push_back(
          {at, (sudden ? cells_from_burning_gas : 1) * pressure_per_cell, sudden});
    }
    step.become(at, fuel.into.id, luck);
  }
}

void burn(const StepContext& step, Index at, int ticks, Luck& luck) {
  World& world = step.world;
  const MaterialSpec& s = step.spec(at);
  if (s.flames && s.lifetime.ticks == 0) step.keep_awake(at);
  if (s.flames && luck.chance(s.flames.over(ticks))) shed_flame(step, at, luck);
  if (s.thrust > 0) shoot_flames(step, at, luck);
  const uint64_t fuels = fuel_around(step, at);
  if (fuels == 0) return;

  for_each_bit(fuels, [&](int i) {
    const Index next = step.offset(at, around[i]);
    const Fuel& fuel = step.spec(next).fuel;
    const auto roll = static_cast<uint32_t>(luck.below(always.value / ticks));
    if (roll >= std::max(fuel.catches.value, fuel.catches_in_air.value)) return;
    const bool catches = roll < fuel.catches.value ? can_catch(step, next) : in_air(step, next);
    if (catches && !step.corner_shut(at, around[i])) ignite(step, next, luck);
  });
  step.keep_awake(at);
  // A flame clings to its fuel, which gives even a slow one time to catch.
  const bool is_flame = s.phase == Phase::gas && s.behaviour == Behaviour::none;
  if (is_flame && !world.state(at).moving() && luck.chance(clinging_odds(step, at)))
    step.end_turn(at);
}

void light_all_around(const StepContext& step, Index at, Luck& luck) {
  step.for_each_touching(at, [&](Index next) {
    if (can_catch(step, next)) ignite(step, next, luck);
  });
}

}  // namespace sandlot
