#include "common/passes/heat/phase_change.hpp"

#include <set>

#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr size_t max_room_search_cells = 200;
constexpr size_t max_concentrating_cells = 1000;
constexpr int max_pore_cells = 200;
constexpr int min_stream_speed = 5;
constexpr int max_clump_cells = 64;

std::optional<Index> empty_face(const StepContext& step, Index at, int side) {
  for (const Point by : {Point{0, -1}, Point{side, 0}, Point{-side, 0}, Point{0, 1}}) {
    if (step.world.material(step.offset(at, by)) == Material::empty) return step.offset(at, by);
  }
  return std::nullopt;
}

// The first empty cell straight up, through fluids alone or through powders too.
std::optional<Index> surface_over(const StepContext& step, Index at, bool through_powder) {
  do {
    at = step.above(at);
    step.spend(1);
    if (step.world.material(at) == Material::empty) return at;
  } while (through_powder ? !step.is_solid(at) : step.is_fluid(at));
  return std::nullopt;
}

// Straight up or to a side, through whatever is loose, the cell's own kind, and what that turns
// into.
std::optional<Index> room_through_pores(const StepContext& step, Index at, int side) {
  const MaterialSpec& s = step.spec(at);
  for (const Point way : {Point{0, -1}, Point{side, 0}, Point{-side, 0}, Point{0, 1}}) {
    Index next = step.offset(at, way);
    for (int cells = 0; cells < max_pore_cells; ++cells, next = step.offset(next, way)) {
      const Material there = step.world.material(next);
      if (there == Material::empty) return next;
      const bool is_pore = there == step.world.material(at) || there == s.heated.into.id;
      if (step.is_solid(next) && (!is_pore || step.spec(next).strength == unbreakable)) break;
    }
  }
  return std::nullopt;
}

// Somewhere that a vapour could get to, around whatever is in its way.
std::optional<Index> room_near(const StepContext& step, Index at, int side) {
  if (step.rules.features().thorough_changes) {
    if (const std::optional<Index> room = room_through_pores(step, at, side)) return room;
  }
  std::vector<Index> reached{at};
  for (size_t i = 0; i < reached.size() && reached.size() < max_room_search_cells; ++i) {
    if (const std::optional<Index> room = surface_over(step, reached[i], true)) return room;
    step.spend(effort_of_a_change);
    for (const Point by : {Point{side, 0}, Point{-side, 0}, Point{0, -1}}) {
      const Index next = step.offset(reached[i], by);
      if (step.world.material(next) == Material::empty) return next;
      if (!step.is_solid(next) && std::count(reached.begin(), reached.end(), next) == 0)
        reached.push_back(next);
    }
  }
  return std::nullopt;
}

// `room` is what room_near() found before the cell changed, if anything.
void release(const StepContext& step, Index at, Material released, std::optional<Index> room,
             Luck& luck) {
  const int side = luck.side();
  if (const auto beside = empty_face(step, at, side)) return step.become(*beside, released, luck);
  // Under a liquid, the cell above makes way by going to the surface.
  if (const std::optional<Index> surface = surface_over(step, at, false)) {
    step.world.move(step.above(at), *surface, step.world.state(step.above(at)));
    return step.become(step.above(at), released, luck);
  }
  if (step.rules.features().keeps_released_matter && !step.rules.features().thorough_changes)
    room = room_near(step, at, side);
  if (room) step.become(*room, released, luck);
}

// A dilute solution that changes phase passes its solute to the nearest cells of the same solution.
// Any solute left over is the chance that it changes as a saturated cell would. Returns whether it
// does.
bool concentrates(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  int left = strength_of(world.state(at));
  if (left == full_strength) return true;
  const int side = luck.side();
  std::set<Index> seen{at};
  std::vector<Index> reached{at};
  for (size_t i = 0; i < reached.size() && i < max_concentrating_cells && left > 0; ++i) {
    for (const Point by : {Point{0, 1}, Point{side, 0}, Point{-side, 0}, Point{0, -1}}) {
      const Index next = step.offset(reached[i], by);
      if (step.is_solid(next) || !seen.insert(next).second) continue;
      reached.push_back(next);
      step.spend(4);
      if (world.material(next) != world.material(at)) continue;
      State state = world.state(next);
      const int given = std::min(left, full_strength - strength_of(state));
      state.shade = static_cast<uint8_t>(state.shade + given);
      world.put_state(next, state);
      left -= given;
    }
  }
  return luck.below(full_strength) < left;
}

// Alone, in a stream, or in a clump that has air under it.
bool is_falling(const StepContext& step, Index at) {
  if (step.with_current(at).fall >= min_stream_speed) return true;
  for (int i = 0; i < max_clump_cells && step.is_loose(at); ++i) at = step.below(at);
  return step.is_airy(at);
}

// Whether a loose cell is on the move, or will be: it and what is like it lie on something lighter.
bool is_unsettled(const StepContext& step, Index at) {
  const State state = step.with_current(at);
  if (std::abs(state.fall) + std::abs(state.drift) >= min_stream_speed) return true;
  // What is slow clings to a solid, and so makes an icicle.
  if (step.is_liquid(at) &&
      step.touches(at, [&](Material there) { return step.rules.sets().firm.contains(there); }))
    return false;
  const Material material = step.world.material(at);
  for (int i = 0; i < max_clump_cells && step.world.material(at) == material; ++i)
    at = step.below(at);
  return step.is_airy(at) ||
         (step.is_liquid(at) && step.spec(at).density < step.rules.spec(material).density);
}

}  // namespace

bool would_hang(const StepContext& step, Index at, Material into) {
  if (!step.rules.features().pieces || !step.rules.sets().structural.contains(into) ||
      !step.is_loose(at) || step.climate.gravity == 0)
    return false;
  if (step.rules.features().support) {
    const bool waits = is_unsettled(step, at);
    if (waits) step.keep_awake(at);
    return waits;
  }
  return !step.touches(at, [&](Material there) { return step.rules.is_solid(there); }) &&
         is_falling(step, at);
}

void change_phase(const StepContext& step, Index at, const Transition& transition, Luck& luck) {
  if (would_hang(step, at, transition.into.id)) return;
  const Cell before = step.world.cell(at);
  const Ref& solvent = step.spec(at).solvent;
  std::optional<Index> room;
  if (transition.releases && step.rules.features().keeps_released_matter &&
      !empty_face(step, at, 1)) {
    const bool either_side = step.rules.features().thorough_changes;
    room = room_near(step, at, either_side ? step.dice.luck(at, Purpose::sideways).side() : 1);
    step.spend(effort_of_a_change);
    if (!room) return;
  }
  if (step.mixtures != nullptr) {
    const bool heated = &transition == &step.spec(at).heated;
    step.mixtures->note_phase_change(step.world, at, heated ? Touch::heat : Touch::cold);
  }
  const bool stays_dissolved = solvent && step.rules.spec(transition.into.id).solvent;
  const bool changes = !solvent || stays_dissolved || concentrates(step, at, luck);
  Cell cell = step.made(at, changes ? transition.into.id : solvent.id, luck);
  cell.heat = heat_for(step.rules, cell.material, before.heat);
  if (stays_dissolved) cell.state.shade = before.state.shade;
  const MaterialSet& dyeable = step.rules.sets().dyeable;
  if (dyeable.contains(before.material) && dyeable.contains(cell.material))
    cell.state.life = before.state.life & ~damp_bit;
  step.note_swelling(at, cell.material);
  step.replace(at, cell);
  if (changes && transition.releases) release(step, at, transition.releases.id, room, luck);
}

}  // namespace sandlot
