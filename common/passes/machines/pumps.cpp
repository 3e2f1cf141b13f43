// The machines that push liquid: cloners, water pumps, fans and vents.
#include "common/passes/behaviours/behaviours.hpp"
#include "common/passes/machines/actuators.hpp"
#include "common/passes/motion/sideways.hpp"

namespace sandlot {
namespace {

// How many rows each can lift its liquid.
constexpr int cloner_head = 48;
constexpr int pump_head = 400;
constexpr int vent_head = 300;
constexpr int max_suction_rows = 96;
constexpr int max_pipe_cells = 8;
constexpr int squirt_cells = 12;
constexpr int current_cells = 32;
constexpr int ticks_between_remelting = 16;

// A vent throws cinders, then pours lava, and then rests.
constexpr int cinders_end_tick = 1000;
constexpr int lava_end_tick = 1300;
constexpr int eruption_ticks = 1700;
// Its lava is cool enough to set on the slope, and its cinders only glow.
constexpr int lava_degrees_over_setting = 250;
constexpr int cinder_degrees_over_setting = -150;

Index highest_for(const StepContext& step, Index at, int head) {
  const Layout& layout = step.world.layout();
  return layout.index({0, std::max(layout.point(at).y - head, 0)});
}

// The width of the pipe that runs `way` through a cell, or 0 if there is none.
int pipe_width(const StepContext& step, Index at, Point way) {
  int width = 1;
  for (const Point side : {Point{way.y, way.x}, Point{-way.y, -way.x}}) {
    for (Index next = step.offset(at, side); !step.is_solid(next); next = step.offset(next, side)) {
      if (++width > max_pipe_cells) return 0;
    }
  }
  return width;
}

// Keeps the column of melt over a source as hot as it is made. Returns the cell over its top.
Index remelt_column(const StepContext& step, Index source, Material melt, Index highest) {
  const MaterialSpec& s = step.rules.spec(melt);
  const bool is_due = s.celsius > room_celsius && step.world.tick() % ticks_between_remelting == 0;
  Index at = step.above(source);
  for (; at >= highest && step.world.material(at) == melt; at = step.above(at)) {
    if (is_due && step.world.heat(at) < from_celsius(s.celsius))
      step.world.put(at, {melt, step.world.state(at), from_celsius(s.celsius)});
  }
  return at;
}

// A cloner that stands on something goes on pouring under its own liquid, and pushes that up. One
// that hangs in a tank is a tap, which keeps the level at its own.
void well_up(const StepContext& step, Index at, Material liquid, Outlets& outlets, Luck& luck) {
  World& world = step.world;
  const Index over = step.above(at);
  if (world.material(over) != liquid || !step.is_liquid(over) || world.state(over).moving()) return;
  Index under = at;
  while (world.material(under) == world.material(at)) under = step.below(under);
  if (!step.is_solid(under)) return;
  // The film that it pours on its own top is left to run off.
  const bool is_film = step.is_airy(step.above(over)) || step.is_airy(step.offset(over, {0, -2}));
  if (is_film && !step.is_solid(over - 1) && !step.is_solid(over + 1)) return;
  // A melt is pushed as a vent pushes it.
  const bool is_melt = step.spec(over).cooled.celsius > room_celsius && step.spec(over).cooled.into;
  const Index highest = highest_for(step, at, is_melt ? vent_head : cloner_head);
  const Index outlet = outlets.way_out_of(step, over, highest);
  if (outlet == 0) return;
  step.keep_awake(at);
  if (is_melt) remelt_column(step, at, liquid, highest);
  if (!luck.chance(cloner_pours)) return;
  push_out(step, over, outlet);
  step.become(over, liquid, luck);
}

// The liquid at a face of a pump, or for the lower face at the foot of a dry pipe. 0 if none is.
Index intake_at(const StepContext& step, Index pump, Point face) {
  Index at = step.offset(pump, face);
  for (int rows = 0;
       face.y > 0 && rows < max_suction_rows && step.is_airy(at) && pipe_width(step, at, face) > 0;
       ++rows)
    at = step.below(at);
  return step.is_liquid(at) ? at : 0;
}

// What a pump takes comes off the pond's surface, or it would leave bubbles. A pond that has none
// in reach gives up the cell at the intake.
Index surface_near(const StepContext& step, Index intake) {
  constexpr int max_cells_aside = 64;
  Index foot = intake;
  while (step.is_liquid(step.below(foot)) && pipe_width(step, foot, {0, 1}) > 0)
    foot = step.below(foot);
  for (const int side : {1, -1}) {
    for (Index at = foot; std::abs(at - foot) < max_cells_aside && step.is_liquid(at); at += side) {
      Index top = at;
      while (step.is_liquid(step.above(top))) top = step.above(top);
      step.spend((at - top) / step.world.stride());
      if (step.is_airy(step.above(top)) && pipe_width(step, step.above(top), {0, 1}) == 0)
        return top;
    }
  }
  return intake;
}

struct Nozzle {
  Index mouth = 0;  // its last cell, beside one of its walls
  Point way;
  int width = 0;
};

// One that is full of liquid, and points at the cell `near` it.
std::optional<Nozzle> nozzle_near(const StepContext& step, Index near) {
  constexpr int reach = 5;
  step.spend(4 * reach * reach);
  for (const Point way : faces) {
    const Point across{std::abs(way.y), std::abs(way.x)};
    for (int back = 1; back <= reach; ++back) {
      for (int aside = -reach; aside <= reach; ++aside) {
        const Index at =
            step.offset(near, {aside * across.x - back * way.x, aside * across.y - back * way.y});
        const Index ahead = step.offset(at, way);
        if (!step.is_liquid(at) || !step.is_solid(step.offset(at, Point{} - across)) ||
            step.is_solid(ahead))
          continue;
        const int width = pipe_width(step, at, way);
        if (width > 0 && pipe_width(step, ahead, way) == 0 &&
            step.is_liquid(step.offset(at, Point{} - way)))
          return Nozzle{at, way, width};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

void squirt(const StepContext& step, Index at, Index outlet) {
  World& world = step.world;
  const Index spilt = push_out(step, at, outlet);
  const std::optional<Nozzle> nozzle = spilt != at && step.is_liquid(spilt) && !step.is_spent()
                                           ? nozzle_near(step, spilt)
                                           : std::nullopt;
  if (!nozzle) return;
  const auto [mouth, way, width] = *nozzle;
  const int lane = step.dice.luck(at, Purpose::spray).below(width);
  const Point speed{way.x * (max_speed - width), way.y * (max_speed - width)};
  // It goes to the far end of the jet, and hurries what is in that already.
  Index to = spilt;
  Index next = step.offset(mouth, Point{lane * std::abs(way.y), lane * std::abs(way.x)} + way);
  for (int i = 0; i < squirt_cells && step.is_fluid(next); ++i, next = step.offset(next, way)) {
    if (world.material(next) == Material::empty) to = next;
    if (step.is_liquid(next)) world.put_state(next, world.state(next).at_speeds(speed.x, speed.y));
  }
  world.move(spilt, to, world.state(spilt).at_speeds(speed.x, speed.y));
}

void pour_under_pressure(const StepContext& step, Index cloner, Outlets& outlets, Luck& luck) {
  const Material poured = material_with_id(step.world.state(cloner).life);
  if (poured == Material::empty || !step.rules.has(poured)) return;
  well_up(step, cloner, poured, outlets, luck);
  for (const Point face : faces) {
    const Index next = step.offset(cloner, face);
    const Material there = step.world.material(next);
    if (there == Material::empty || there == poured) continue;
    const Index outlet = outlets.way_out_of(step, next);
    if (outlet == 0) continue;
    step.keep_awake(cloner);
    if (!luck.chance(cloner_pours)) continue;
    push_out(step, next, outlet);
    step.become(next, poured, luck);
  }
}

void lift_liquid(const StepContext& step, Index first, Outlets& outlets, Bitmap& marks) {
  World& world = step.world;
  const std::vector<Index> pump = lump_at(world, first, marks);
  std::vector<Index> intakes;
  for (const Index at : pump) {
    for (const Point face : {Point{0, 1}, Point{1, 0}, Point{-1, 0}}) {
      if (const Index intake = intake_at(step, at, face); intake != 0) intakes.push_back(intake);
    }
  }
  for (size_t i = 0; i < pump.size() && !intakes.empty() && !step.is_spent(); ++i) {
    const Index over = step.above(pump[i]);
    const Index intake = intakes[i % intakes.size()];
    if (!step.is_fluid(over) || !step.is_liquid(intake)) continue;
    const Index source = surface_near(step, intake);
    const Index outlet = outlets.way_out_of(step, over, highest_for(step, first, pump_head));
    if (outlet == 0 || source == over || !is_on_the_beat(step, first)) continue;
    squirt(step, over, outlet);
    if (step.is_liquid(source)) world.move(source, over, world.state(source).at_speeds(0, 0));
  }
}

// The pool takes over the speed of the cells in front of the fan.
void drive_current(const StepContext& step, Index fan) {
  const Point blows = step.spec(fan).blows;
  const Point way{std::clamp(blows.x, -1, 1), std::clamp(blows.y, -1, 1)};
  constexpr int air_speeds_per_speed = 200;
  Index at = step.offset(fan, way);
  for (int i = 0; i < current_cells && step.rules.sets().runny.contains(step.world.material(at));
       ++i, at = step.offset(at, way)) {
    step.world.put_state(at, step.world.state(at).at_speeds(blows.x / air_speeds_per_speed,
                                                            blows.y / air_speeds_per_speed));
    step.keep_awake(fan);
  }
}

void erupt(const StepContext& step, Index vent, Outlets& outlets, Luck& luck) {
  World& world = step.world;
  const Material lava = step.spec(vent).makes.id;
  const Index highest = std::max(highest_for(step, vent, vent_head),
                                 world.layout().index({0, world.size().height / 4}));
  if (!step.rules.is_loose(lava)) return;
  const Index top = remelt_column(step, vent, lava, highest);
  if (top < highest || step.spec(top).strength == unbreakable ||
      step.spec(top).behaviour == Behaviour::vent)
    return;
  step.keep_awake(vent);
  const auto time = static_cast<int>(world.tick() % eruption_ticks);
  if (time >= lava_end_tick || !luck.chance(one_in(4))) return;
  // It melts its way up through whatever has closed it.
  if (!step.is_fluid(top)) return step.become(top, lava, luck);
  const Index outlet = outlets.way_out_of(step, top);
  if (outlet == 0) return;
  push_out(step, top, outlet);
  const Transition& sets = step.rules.spec(lava).cooled;
  const Material cinder = step.rules.spec(sets.into.id).debris.id;
  const bool throws = time < cinders_end_tick;
  const bool is_cinder = throws && step.rules.is_powder(cinder) && luck.chance(percent(92));
  Cell cell = new_cell(step.rules, is_cinder ? cinder : lava, luck);
  const int celsius =
      sets.celsius + (is_cinder ? cinder_degrees_over_setting : lava_degrees_over_setting);
  if (sets.into)
    cell.heat = heat_for(step.rules, cell.material,
                         from_celsius(std::clamp(celsius, min_celsius, max_celsius)));
  int sideways = luck.between(-3, 3);
  sideways += luck.between(-2, 2);
  const int upwards = throws ? luck.between(8, max_speed) : luck.between(2, 7);
  cell.state = cell.state.at_speeds(sideways, -upwards);
  step.replace(top, cell);
}

}  // namespace sandlot
