#include "common/passes/levelling/crust.hpp"

namespace sandlot {
namespace {

// The rows of head that it takes to lift a cell of each. Molten cells are awake every tick, so
// these rules may read beyond their eight neighbours.
constexpr int head_for_crust = 8;
constexpr int head_for_rubble = 2;
// Any thicker, and it is the side or floor of a vessel.
constexpr int max_side_cells = 3;
constexpr int max_lid_cells = 48;

constexpr int gush_cells = 1;

// How many cells of crust and rubble lie that way, if `head` can push them into a fluid; or else 0.
int thickness_of(const StepContext& step, Index melt, Point way, int head) {
  const Material material = step.world.material(melt);
  const Material set = step.rules.spec(material).cooled.into.id;
  const int most = way.y < 0 ? max_lid_cells : max_side_cells;
  Index at = step.offset(melt, way);
  bool has_crust = false;
  for (int cells = 0; cells <= most && head >= 0; ++cells, at = step.offset(at, way)) {
    const Material there = step.world.material(at);
    // Steam that is caught under the crust goes with it.
    if (step.rules.yields_to(there, material) && !has_crust && cells < max_side_cells &&
        there != Material::empty)
      continue;
    if (step.rules.yields_to(there, material)) return has_crust ? cells : 0;
    has_crust = true;
    if (there != set && !step.rules.is_powder(there)) break;
    head -= there == set ? head_for_crust : head_for_rubble;
  }
  return 0;
}

void crumble_to_rubble(const StepContext& step, Index at, Point way, Luck& luck) {
  Cell rubble = step.world.cell(at);
  if (step.is_solid(at) && step.spec(at).debris)
    rubble = step.made(at, step.spec(at).debris.id, luck);
  if (step.rules.is_solid(rubble.material)) return;
  rubble.heat = step.world.heat(at);
  rubble.state = rubble.state.at_speeds(way.x * 4 + luck.between(-6, 6), -4);
  step.replace(at, rubble);
}

// Sends what is in a place up to the open air, by the cracks in any `crust`. Returns whether the
// place is now empty.
bool make_room(const StepContext& step, Index at, Material crust) {
  Index surface = at;
  while (step.world.material(surface) != Material::empty) {
    if (step.is_solid(surface) && step.world.material(surface) != crust) return false;
    surface = step.above(surface);
  }
  if (surface != at) step.world.move(at, surface, step.world.state(at));
  return true;
}

}  // namespace

void find_crusts(const StepContext& step, Body body, Index highest, std::vector<Crust>& crusts) {
  const World& world = step.world;
  const MaterialSpec& melt = step.spec(highest);
  if (melt.behaviour != Behaviour::magma) return;
  const auto consider = [&](Index at, Point way) {
    const int head = at / world.stride() - highest / world.stride();
    if (thickness_of(step, at, way, head) > 0) crusts.push_back({at, way, head});
  };
  for (const Run run : body) {
    consider(run.first, {-1, 0});
    consider(run.last, {1, 0});
    for (Index at = run.first; at <= run.last; ++at) {
      if (world.material(step.above(at)) != world.material(at)) consider(at, {0, -1});
      if (step.is_solid(step.below(at))) consider(at, {0, 1});
    }
  }
}

void keep_molten(const StepContext& step, Body body, Material material) {
  constexpr size_t ticks_to_go_round = 32;
  const MaterialSpec& melt = step.rules.spec(material);
  if (melt.behaviour != Behaviour::magma) return;
  for (auto i = static_cast<size_t>(step.world.tick()) % ticks_to_go_round; i < body.size();
       i += ticks_to_go_round) {
    for (Index at = body[i].first; at <= body[i].last; ++at) {
      const Cell cell = step.world.cell(at);
      if (cell.material != material) continue;
      step.world.put(at, {material, cell.state, std::max(cell.heat, from_celsius(melt.celsius))});
    }
  }
}

// The crust goes as rubble, which rolls away down the slope and builds a cone. The melt comes out
// behind it, since in the gap it would only set again.
void lift_crusts(const StepContext& step, std::span<const Crust> crusts,
                 std::span<const Donor> donors) {
  World& world = step.world;
  if (crusts.empty()) return;
  // One place gives way in a tick, so that a wide crust does not drain its source.
  Luck luck = step.dice.luck(crusts.front().melt, Purpose::flow);
  // The deepest of four random places is chosen, so the foot of the heap grows more than its top.
  Crust chosen;
  for (int i = 0; i < 4; ++i) {
    const Crust& other =
        crusts[luck.below(static_cast<int>(std::min<size_t>(crusts.size(), 65536)))];
    if (other.head > chosen.head) chosen = other;
  }
  const auto [melt, way, head] = chosen;
  const Material material = world.material(melt);
  const int thickness = step.is_liquid(melt) ? thickness_of(step, melt, way, head) : 0;
  if (thickness == 0) return;
  const auto out = [&, melt = melt, way = way](int cells) {
    return step.offset(melt, {way.x * cells, way.y * cells});
  };
  for (int i = thickness; i > 0; --i) {
    Index to = out(i);
    for (int cells = 0; cells < thickness + gush_cells && step.is_fluid(step.offset(to, way));
         ++cells)
      to = step.offset(to, way);
    world.move(out(i), to, world.state(out(i)));
    crumble_to_rubble(step, to, way, luck);
  }
  for (int i = 1;
       i <= thickness + gush_cells && step.rules.yields_to(world.material(out(i)), material); ++i) {
    while (!donors.empty() && world.material(donors.front().at) != material)
      donors = donors.subspan(1);
    if (donors.empty() || !make_room(step, out(i), step.rules.spec(material).cooled.into.id)) break;
    world.move(donors.front().at, out(i), world.state(donors.front().at));
  }
}

}  // namespace sandlot
