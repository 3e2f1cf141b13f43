// Water wets sand, soaks into the ground, carries that off, and thins what is dissolved in it.
#include "common/passes/reactions/react.hpp"
#include "common/passes/slow/rules.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr Heat drying_heat = from_celsius(60);
constexpr int max_soaking_rows = 10;
// How far a stream carries a grain at a time, along and down, and how deep it may be.
constexpr int carrying_cells = 28;
constexpr int max_carrying_rows = 18;
constexpr int max_stream_rows = 8;

int depth_over(const StepContext& step, Index bed) {
  int rows = 0;
  for (; rows <= max_stream_rows && step.is_liquid(bed); bed = step.above(bed)) ++rows;
  return rows;
}

// The cell keeps its heat and its speed.
void put_strength(const StepContext& step, Index at, Material solution, int strength) {
  Cell cell = step.world.cell(at);
  if (cell.material != solution) {
    const Cell solvent = cell;
    cell = stained_as(
        step.rules, {solution, {cell.state.shade, cell.state.fall, cell.state.drift, 0}, cell.heat},
        solvent);
  }
  cell.material = solution;
  cell.state.shade = static_cast<uint8_t>(strength - 1);
  step.world.put(at, cell);
}

}  // namespace

Prospect get_wet(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const State state = world.state(at);
  const auto* const wet_side = std::find_if(faces.begin(), faces.end(), [&](Point face) {
    return step.rules.sets().waters.contains(world.material(step.offset(at, face)));
  });
  if (wet_side == faces.end()) {
    if (!is_damp(state) || world.heat(at) < drying_heat) return Prospect::done;
    step.set_life(at, state.life & ~damp_bit);
    return Prospect::busy;
  }
  if (is_damp(state) || state.moving()) return Prospect::done;
  const Material grain = world.material(at);
  for (int depth = luck.between(8, 16); depth > 0 && world.material(at) == grain; --depth) {
    step.set_life(at, world.state(at).life | damp_bit);
    at = step.offset(at, Point{} - *wet_side);
  }
  return Prospect::busy;
}

// The water on top goes down through this material, to react with what is under it.
Prospect soak_down(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const Material soaked = world.material(at);
  const Material water = world.material(step.above(at));
  if (!step.rules.is_liquid(water)) return Prospect::done;
  Index dry = at;
  for (int rows = 0; rows < max_soaking_rows && world.material(dry) == soaked; ++rows)
    dry = step.below(dry);
  const Reaction* reaction = step.rules.reaction_between(world.material(dry), water);
  if (reaction == nullptr || reaction->into.id != soaked) return Prospect::waiting;
  if (luck.chance(percent(70))) carry_out(step, *reaction, dry, step.above(at), luck);
  return Prospect::busy;
}

// A stream that runs downhill takes a grain from its bed, and leaves it further down. Where the
// water comes level, as it does in a lake, the grains stay.
Prospect erode(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const Index stream = step.above(at);
  if (!step.rules.sets().waters.contains(world.material(stream))) return Prospect::done;
  const int depth = depth_over(step, stream);
  const int first = luck.side();
  if (depth > max_stream_rows) return Prospect::waiting;
  for (const int side : {first, -first}) {
    Index bed = stream;
    int drop = 0;
    for (int i = 0; i < carrying_cells && step.is_fluid(bed + side); ++i) {
      for (bed += side; drop < max_carrying_rows && step.is_fluid(step.below(bed)); ++drop)
        bed = step.below(bed);
    }
    const bool runs_down = drop >= 2 && drop + depth - depth_over(step, bed) >= 2 &&
                           step.is_airy(bed - (drop + depth - 2) * world.stride());
    if (!runs_down) continue;
    if (luck.chance(step.spec(at).erodes))
      world.move(at, bed, world.state(at).at_speeds(4 * side, 0));
    return Prospect::busy;
  }
  return Prospect::waiting;
}

// It evens out with the weakest cell in reach, and rests once none is weaker by two sixteenths.
Prospect mix(const StepContext& step, Index at, Luck& luck) {
  const World& world = step.world;
  const Material solution = world.material(at);
  const Material solvent = step.spec(at).solvent.id;
  const int own = strength_of(world.state(at));
  int least = own - 1;
  Index weakest = at;
  const int first = luck.below(4);
  for (int i = 0; i < 4; ++i) {
    Index next = at;
    for (int cells = 0; cells < slow_reach; ++cells) {
      next = step.offset(next, faces[(first + i) % 4]);
      const Material there = world.material(next);
      if (there != solution && there != solvent) break;
      const int strength = there == solution ? strength_of(world.state(next)) : 0;
      if (strength >= least) continue;
      least = strength;
      weakest = next;
    }
  }
  if (weakest == at) return Prospect::done;
  const int given = (own - least) / 2;
  put_strength(step, weakest, solution, least + given);
  put_strength(step, at, solution, own - given);
  if (least == 0 && step.mixtures != nullptr)
    step.mixtures->note_thinning(step.world, at, weakest, solvent);
  return Prospect::busy;
}

}  // namespace sandlot
