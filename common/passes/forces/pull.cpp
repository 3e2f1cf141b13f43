#include "common/passes/forces/pull.hpp"

#include "common/passes/behaviours/senses.hpp"
#include "common/passes/finding.hpp"
#include "common/passes/motion/sideways.hpp"
#include "common/passes/reactions/fire.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// Fewer cells than this pull less than their strength.
constexpr int cells_of_full_strength = 60;

void pull_cell(const StepContext& step, Index at, Point acceleration) {
  World& world = step.world;
  const State state = world.state(at);
  const Point way{std::clamp(acceleration.x, -1, 1), std::clamp(acceleration.y, -1, 1)};
  const bool is_level = std::abs(acceleration.x) > std::abs(acceleration.y);
  const Index ahead = step.offset(at, is_level ? Point{way.x, 0} : Point{0, way.y});
  const bool wades = step.is_liquid(ahead) && !step.is_fluid(at);
  if (way == Point{} || !(in_air(step, at) || wades || state.moving())) return;
  step.keep_awake(at);
  Luck luck = step.dice.luck(at, Purpose::impact);
  Point gain{way.x * luck.divide(std::abs(acceleration.x), parts_per_gravity), 0};
  gain.y = way.y * luck.divide(std::abs(acceleration.y), parts_per_gravity);
  if (wades) {
    if (gain != Point{}) world.move(at, ahead, state);
  } else if (step.is_solid(at)) {
    // A creature has no speed to gain, and will drop again in the next tick.
    if (acceleration.y < -parts_per_gravity) gain.y -= creature_drop_cells;
    world.move(at, trace(step, at, gain).end, state);
  } else {
    // A pull that is stronger than gravity tears it from what it lies on, or drags it along that.
    Index next = step.is_airy(ahead) ? ahead : at + way.x;
    if (step.is_loose(next) && step.is_airy(step.above(at))) next = step.above(next);
    const bool tears = length_of(acceleration) > parts_per_gravity && step.is_airy(next) &&
                       !step.is_airy(step.below(at));
    world.put_state(at, state.at_speeds(state.drift + gain.x, state.fall + gain.y));
    if (tears && !world.state(step.below(at)).moving()) world.move(at, next, world.state(at));
  }
}

// A drain that pulls swallows loose pieces and creatures too.
void swallow_bodies(const StepContext& step) {
  for_each_cell_of(step.world, step.rules.sets().attractors, {0, 0, max_world_side, max_world_side},
                   [&](Index at) {
                     const MaterialSpec& s = step.spec(at);
                     if (s.behaviour != Behaviour::drain || step.pieces.holds(at) ||
                         is_switched_off(s, step.world.state(at)))
                       return;
                     // They may come to rest a cell short of what they are pressed against.
                     for (const Point face : faces) {
                       Index next = step.offset(at, face);
                       if (!step.is_solid(next)) next = step.offset(next, face);
                       if (step.is_solid(next) &&
                           (step.pieces.holds(next) || is_animal(step.spec(next).behaviour)))
                         step.replace(next, {});
                     }
                   });
}

}  // namespace

Point Attractor::acceleration_at(Point at) const {
  const Point by = middle - at;
  if (std::max(std::abs(by.x), std::abs(by.y)) >= pull->reach) return {};
  const int distance = std::max(length_of(by), 1);
  const int share =
      parts_per_gravity * std::min(cells + 10, cells_of_full_strength) / cells_of_full_strength;
  const int size = pull->strength * share * std::max(pull->reach - distance, 0) / pull->reach;
  return {size * by.x / distance, size * by.y / distance};
}

std::vector<Attractor> attractors_in(const World& world) {
  std::vector<Attractor> all;
  const MaterialSet& set = world.rules().sets().attractors;
  if (!world.holds_any(set)) return all;
  for (int chunk = 0; chunk < world.layout().chunks(); ++chunk) {
    const auto first = std::ssize(all);
    for_each_cell_of(world, set, world.layout().chunk_rect(chunk), [&](Index at) {
      const MaterialSpec& s = world.rules().spec(world.material(at));
      if (is_switched_off(s, world.state(at))) return;
      auto own = std::find_if(all.begin() + first, all.end(),
                              [&](const Attractor& each) { return each.pull == &s.pull; });
      if (own == all.end()) own = all.insert(own, {&s.pull, {}});
      own->middle = own->middle + world.layout().point(at);
      ++own->cells;
    });
  }
  for (Attractor& each : all)
    each.middle = {(each.middle.x + each.cells / 2) / each.cells,
                   (each.middle.y + each.cells / 2) / each.cells};
  return all;
}

void pull_loose_cells(const StepContext& step, bool /*everywhere*/) {
  const World& world = step.world;
  std::vector<Attractor> attractors = attractors_in(world);
  if (attractors.empty()) return;
  start_anywhere(step, attractors);
  const MaterialSets& sets = step.rules.sets();
  for (const Attractor& attractor : attractors) {
    if (step.is_spent()) return step.keep_awake(world.layout().index(attractor.middle));
    step.spend(attractor.pull->reach * 4);
    for_each_cell_of(world, sets.movable, attractor.area(), [&](Index at) {
      const Material material = world.material(at);
      step.spend(2);
      const bool is_free = step.rules.is_loose(material) || sets.windborne.contains(material) ||
                           sets.particles.contains(material) || sets.animals.contains(material);
      if (is_free && attractor.pull->acts_on(material))
        pull_cell(step, at, attractor.acceleration_at(world.layout().point(at)));
    });
  }
  swallow_bodies(step);
}

}  // namespace sandlot
