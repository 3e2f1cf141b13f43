#include "common/passes/machines/actuators.hpp"

#include "common/passes/behaviours/behaviours.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int max_spring_head = 48;
constexpr int sifting_rows = 12;
constexpr int max_pushed_cells = 96;
constexpr int max_load_height = 16;
constexpr int magnet_reach = 32;
constexpr int min_bouncing_speed = 5;
constexpr int max_beam_cells_per_tick = 200'000;

bool can_be_moved(const StepContext& step, Index at) {
  return step.world.material(at) != Material::empty && !step.is_solid(at) &&
         step.spec(at).behaviour != Behaviour::beam && !step.has_moved(at);
}

// Pistons and belts go a cell in every second tick.
bool is_on_the_beat(const StepContext& step, Index at) {
  step.keep_awake(at);
  return step.world.tick() % 2 == 0;
}

// Whether gravity, buoyancy or diffusion drives the cell at `from` that way, so that it would not
// come straight back from `exit`.
bool presses(const StepContext& step, Index from, Point way, Index exit) {
  const World& world = step.world;
  const bool is_free = world.material(exit) == Material::empty;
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
void let_through(const StepContext& step, Index at, Behaviour kind, Luck& luck) {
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
    State state = world.state(from);
    if (step.is_airy(from) && state.life > 128) --state.life;
    world.move(from, exit, state);
  }
}

void drive_rod(const StepContext& step, Index at, bool on, Outlets& outlets, Luck& luck) {
  World& world = step.world;
  const Point way = way_of(step.spec(at));
  const Material rod = step.spec(at).makes.id;
  int length = 0;
  Index tip = at;
  for (; length < max_rod_cells && world.material(step.offset(tip, way)) == rod; ++length)
    tip = step.offset(tip, way);
  if (!on) {
    if (length > 0 && rod != Material::empty && is_on_the_beat(step, at)) step.replace(tip, {});
    return;
  }
  const Index ahead = step.offset(tip, way);
  const auto is_displaced = [&](Index cell) {
    return step.rules.features().displacement && step.is_liquid(cell);
  };
  Index end = ahead;
  for (int i = 0;
       i < max_pushed_cells && world.material(end) != Material::empty && !is_displaced(end) &&
       (!step.is_solid(end) || is_animal(step.spec(end).behaviour));
       ++i) {
    end = step.offset(end, way);
  }
  if (length == max_rod_cells) return;
  const Index outlet = is_displaced(end) ? outlets.find(step, end, world.material(end)) : end;
  if (outlet == 0 || world.material(outlet) != Material::empty || !is_on_the_beat(step, at)) return;
  if (outlet != end) world.move(end, outlet, world.state(end));
  while (end != ahead) {
    const Index behind = step.offset(end, Point{} - way);
    world.move(behind, end, world.state(behind));
    end = behind;
  }
  step.become(ahead, rod, luck);
}

bool rests_against_wall(const StepContext& step, Index at) {
  return step.is_solid(at - 1) || step.is_solid(at + 1);
}

// A cloner that stands on something goes on pouring under its own liquid, and pushes that up. One
// that hangs in a tank is a tap, which keeps the level at its own.
void well_up(const StepContext& step, Index at, Outlets& outlets, Luck& luck) {
  World& world = step.world;
  const Index over = step.above(at);
  const Material liquid = world.material(over);
  if (id_of(liquid) != world.state(at).life || !step.rules.sets().runny.contains(liquid) ||
      world.state(over).moving())
    return;
  Index under = at;
  while (world.material(under) == world.material(at)) under = step.below(under);
  if (!step.is_solid(under)) return;
  // The film that it pours on its own top is left to run off.
  const bool is_film = step.is_airy(step.above(over)) || step.is_airy(step.offset(over, {0, -2}));
  if (is_film && !rests_against_wall(step, over)) return;
  const Index highest =
      first_cell(world.layout().strip(0, world.layout().point(at).y - max_spring_head));
  const Index outlet = outlets.find(step, over, liquid, std::max(highest, 0));
  if (outlet == 0) return;
  step.keep_awake(at);
  if (!luck.chance(cloner_pours)) return;
  world.move(over, outlet, world.state(over));
  step.become(over, liquid, luck);
}

void carry_load(const StepContext& step, Index at, int side) {
  World& world = step.world;
  Index load = step.above(at);
  for (int rows = 0; rows < max_load_height && step.is_loose(load);
       ++rows, load = step.above(load)) {
    if (step.is_airy(load + side) && is_on_the_beat(step, at) && !step.has_moved(load))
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
void teleport(const StepContext& step, const std::vector<Index>& cells) {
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
          if (world.material(next) == Material::empty) free.push_back(next);
        } else if (can_be_moved(step, next) && !free.empty()) {
          std::swap(free[luck.below(static_cast<int>(std::min<size_t>(free.size(), 65536)))],
                    free.back());
          if (world.material(free.back()) == Material::empty)
            world.move(next, free.back(), world.state(next));
          free.pop_back();
        }
      }
    }
  }
}

// Beams that no laser has drawn go out, and what no magnet holds falls.
void release_unmarked(const StepContext& step, const std::vector<Index>& cells,
                      const Bitmap& marks) {
  for (const Index at : cells) {
    const MaterialSpec& s = step.spec(at);
    Luck luck = step.dice.luck(at, Purpose::slow);
    if ((s.behaviour == Behaviour::beam || s.behaviour == Behaviour::cling) && !marks.test(at))
      step.become(at, s.debris.id, luck);
  }
}

}  // namespace

void run_actuators(const StepContext& step, const Bitmap& parts, Bitmap& marks, Outlets& outlets) {
  const std::vector<Index> cells = parts_in(step.world, parts, step.rules.sets().actuators);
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
    if (s.behaviour == Behaviour::cloner) well_up(step, at, outlets, luck);
    if (step.rules.sets().screens.contains(step.world.material(at)))
      let_through(step, at, s.behaviour, luck);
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
  teleport(step, cells);
  release_unmarked(step, cells, marks);
}

}  // namespace sandlot
