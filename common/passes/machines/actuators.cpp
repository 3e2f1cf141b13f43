#include "common/passes/machines/actuators.hpp"

#include "common/passes/behaviours/behaviours.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int sifting_rows = 12;
constexpr int max_load_height = 16;
constexpr int magnet_reach = 32;
constexpr int min_bouncing_speed = 5;
constexpr int max_beam_cells_per_tick = 200'000;

bool can_be_moved(const StepContext& step, Index at) {
  return step.world.material(at) != Material::empty && !step.is_solid(at) &&
         step.spec(at).behaviour != Behaviour::beam && !step.has_moved(at);
}

// An animal takes a turn of its own in nearly every tick, so it is moved whether or not it has.
bool is_passenger(const StepContext& step, Index at) {
  return step.rules.features().media && step.rules.sets().animals.contains(step.world.material(at));
}

// Whether gravity, buoyancy or diffusion drives the cell at `from` that way, so that it would not
// come straight back from `exit`.
bool presses(const StepContext& step, Index from, Point way, Index exit) {
  const World& world = step.world;
  const bool media = step.rules.features().media;
  const bool is_free = world.material(exit) == Material::empty ||
                       (media && step.is_airy(exit) && !step.is_airy(from));
  if (step.is_airy(from) && media && !is_free && step.is_fluid(exit)) {
    const int lighter_by =
        step.is_liquid(exit) ? 1 : step.spec(exit).density - step.spec(from).density;
    return lighter_by * way.y < 0;
  }
  if (step.is_airy(from)) {
    const bool lively = step.spec(from).lifetime.ticks > 0 || world.state(from).life > 128;
    return is_free && (way.y == 0 ? lively : (step.spec(from).lift > 0) == (way.y < 0));
  }
  if (way.y != 0)
    return way.y > 0 && step.rules.yields_to(world.material(exit), world.material(from));
  return is_free && step.is_liquid(from) &&
         (step.is_liquid(step.above(from)) || step.is_airy(step.below(exit)));
}

// A sieve, a filter or a valve puts what it takes at one face out of the opposite one.
void let_through(const StepContext& step, Index at, Behaviour kind, Outlets& outlets, Luck& luck) {
  World& world = step.world;
  if (kind == Behaviour::filter && world.state(at).life == 0) return learn(step, at, luck);
  const auto takes = [&](Index cell) { return lets_through(world, at, world.material(cell)); };
  for (const Point way : faces) {
    Index from = step.offset(at, Point{} - way);
    // It sifts a little way up into what lies on it, or the first wrong grain would clog it.
    for (int rows = 0; way.y > 0 && rows < sifting_rows && step.is_loose(from) && !takes(from);
         ++rows)
      from = step.above(from);
    if (!can_be_moved(step, from) || !takes(from)) continue;
    const Index exit = beyond_screen(world, at, way);
    if (!presses(step, from, way, exit)) continue;
    // What lies beyond changes places with it, unless that is something that may not pass.
    if (step.rules.features().media && !takes(exit)) {
      const Index outlet = outlets.way_out_of(step, exit);
      if (outlet == 0) continue;
      push_out(step, exit, outlet);
    }
    State state = world.state(from);
    if (step.is_airy(from) && state.life > 128) --state.life;
    world.move(from, exit, state);
  }
}

void carry_load(const StepContext& step, Index at, int side) {
  World& world = step.world;
  Index load = step.above(at);
  for (int rows = 0; rows < max_load_height && (step.is_loose(load) || is_passenger(step, load));
       ++rows, load = step.above(load)) {
    const bool wades =
        step.rules.features().media && step.is_liquid(load + side) &&
        (!step.is_liquid(load) || world.material(load + side) < world.material(load));
    if ((step.is_airy(load + side) || wades) && is_on_the_beat(step, at) &&
        (!step.has_moved(load) || wades || is_passenger(step, load)))
      world.move(load, load + side, world.state(load));
  }
}

// A belt carries its load across a solid of one cell, such as a slot of filter.
void convey(const StepContext& step, Index at) {
  const int side = way_of(step.spec(at)).x;
  const World& world = step.world;
  const bool bridges = step.is_solid(at + side) &&
                       world.material(at + side) != world.material(at) &&
                       world.material(at + 2 * side) == world.material(at);
  if (bridges) carry_load(step, at + side, side);
  carry_load(step, at, side);
}

// Each face draws the nearest grain in line with it, through anything loose. Marks what clings.
void attract(const StepContext& step, Index at, Luck& luck, Bitmap& marks) {
  World& world = step.world;
  for (const Point way : faces) {
    Index tip = step.offset(at, way);
    int cells = 0;
    for (; cells < magnet_reach && step.spec(tip).behaviour == Behaviour::cling; ++cells) {
      marks.set(tip);
      tip = step.offset(tip, way);
    }
    Index grain = tip;
    for (; cells < magnet_reach && !step.is_solid(grain) && !step.spec(grain).magnetised; ++cells)
      grain = step.offset(grain, way);
    if (cells == magnet_reach || step.is_solid(grain)) continue;
    for (int pulls = 0; pulls < 3 && grain != tip; ++pulls) {
      const Index nearer = step.offset(grain, Point{} - way);
      world.move(grain, nearer, world.state(grain).at_speeds(0, 0));
      grain = nearer;
    }
    if (grain != tip) continue;
    step.become(tip, step.spec(tip).magnetised.id, luck);
    marks.set(tip);
  }
}

// What would land on it in the next tick goes back up instead.
void bounce_off(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  Index grain = step.above(at);
  int rows = 0;
  for (; rows < max_cells_per_tick && step.is_airy(grain); ++rows) grain = step.above(grain);
  const State state = world.state(grain);
  if (!step.is_loose(grain) || state.fall < min_bouncing_speed || rows > state.fall * 2 / 5 + 1)
    return;
  const int drift = state.drift + luck.between(-1, 1);
  world.move(grain, step.above(at), state.at_speeds(drift, -state.fall * 4 / 5));
}

// What goes into a portal comes out of any that is dyed the same colour.
void teleport(const StepContext& step, std::span<const Index> cells, Outlets& outlets) {
  World& world = step.world;
  std::array<std::vector<Index>, 8> exits;
  for (const Behaviour kind : {Behaviour::portal_out, Behaviour::portal_in}) {
    for (const Index at : cells) {
      if (step.spec(at).behaviour != kind || is_switched_off(step.spec(at), world.state(at)))
        continue;
      std::vector<Index>& free = exits[stain_of(world.state(at))];
      Luck luck = step.dice.luck(at, Purpose::slow);
      for (const Point face : faces) {
        const Index next = step.offset(at, face);
        if (kind == Behaviour::portal_out) {
          if (outlets.way_out_of(step, next) != 0) free.push_back(next);
        } else if ((can_be_moved(step, next) || is_passenger(step, next)) && !free.empty()) {
          std::swap(free[luck.below(static_cast<int>(std::min<size_t>(free.size(), 65536)))],
                    free.back());
          const Index exit = free.back();
          free.pop_back();
          const Index outlet = exit != next ? outlets.way_out_of(step, exit) : 0;
          if (step.rules.features().media) step.keep_awake(at);
          if (outlet == 0) continue;
          push_out(step, exit, outlet);
          world.move(next, exit, world.state(next));
        }
      }
    }
  }
}

// Beams that no laser has drawn go out, as do sensors that none lights, and what no magnet holds
// falls.
void release_unmarked(const StepContext& step, std::span<const Index> cells, const Bitmap& marks) {
  for (const Index at : cells) {
    const MaterialSpec& s = step.spec(at);
    Luck luck = step.dice.luck(at, Purpose::slow);
    if ((s.behaviour == Behaviour::beam || s.behaviour == Behaviour::cling) && !marks.test(at))
      step.become(at, s.debris.id, luck);
    if (s.behaviour == Behaviour::light_sensor)
      step.set_life(at,
                    (step.world.state(at).life & ~output_bit) | (marks.test(at) ? output_bit : 0));
  }
}

}  // namespace

void run_actuators(const StepContext& step, std::span<const Index> cells, Bitmap& marks,
                   Outlets& outlets) {
  if (cells.empty()) return;
  marks.clear();
  outlets.forget();
  int beam_cells_left = max_beam_cells_per_tick;
  const auto is_on = [&](Index at) {
    return !is_switched_off(step.spec(at), step.world.state(at));
  };
  for (const Index at : cells) {
    const MaterialSpec& s = step.spec(at);
    Luck luck = step.dice.luck(at, Purpose::slow);
    step.act_as(at);
    if (s.behaviour == Behaviour::piston) drive_rod(step, at, is_on(at), outlets, luck);
    if (!is_on(at)) continue;
    if (s.behaviour == Behaviour::cloner) pour_under_pressure(step, at, outlets, luck);
    if (s.behaviour == Behaviour::water_pump && !marks.test(at))
      lift_liquid(step, at, outlets, marks);
    if (s.behaviour == Behaviour::vent) erupt(step, at, outlets, luck);
    if (s.blows != Point{} && step.rules.features().media) drive_current(step, at);
    if (step.rules.sets().screens.contains(step.world.material(at)))
      let_through(step, at, s.behaviour, outlets, luck);
    if (s.behaviour == Behaviour::conveyor && s.facing == Facing::left) convey(step, at);
    if (s.behaviour == Behaviour::magnet) attract(step, at, luck, marks);
    if (s.behaviour == Behaviour::laser) beam_cells_left -= shine(step, at, beam_cells_left, marks);
    if (s.behaviour == Behaviour::spring) bounce_off(step, at, luck);
  }
  // A belt moves the front of its load first.
  for (auto at = cells.rbegin(); at != cells.rend(); ++at) {
    const MaterialSpec& s = step.spec(*at);
    if (s.behaviour == Behaviour::conveyor && s.facing == Facing::right && is_on(*at))
      convey(step, *at);
  }
  teleport(step, cells, outlets);
  release_unmarked(step, cells, marks);
}

}  // namespace sandlot
