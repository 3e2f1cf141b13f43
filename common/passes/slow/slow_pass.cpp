#include "common/passes/slow/slow_pass.hpp"

#include "common/passes/heat/phase_change.hpp"
#include "common/passes/reactions/react.hpp"
#include "common/passes/slow/rules.hpp"
#include "common/passes/vector/tile_scan.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

Prospect react_slowly(const StepContext& step, Index at, Luck& luck) {
  const Material actor = step.world.material(at);
  Prospect prospect = Prospect::done;
  const int first = luck.below(4);
  for (int i = 0; i < 4; ++i) {
    const Index with = step.offset(at, faces[(first + i) % 4]);
    const Reaction* reaction = step.rules.slow_reaction_between(actor, step.world.material(with));
    if (reaction == nullptr || (reaction->powered && !is_powered(step.world.state(at)))) continue;
    if (!holds_at(step, reaction->when, at)) {
      prospect = std::max(prospect, Prospect::waiting);
      continue;
    }
    prospect = Prospect::busy;
    if (!luck.chance(reaction->odds)) continue;
    carry_out(step, *reaction, at, with, luck);
    break;
  }
  return prospect;
}

// Looks through each skin that the cell touches, for something to react with beyond it.
Prospect soak_through(const StepContext& step, Index at, Luck& luck,
                      std::vector<Soaking>& soakings) {
  constexpr int max_skin_cells = 200;
  const World& world = step.world;
  Prospect prospect = Prospect::done;
  const int first = luck.below(4);
  for (int i = 0; i < 4; ++i) {
    const Point way = faces[(first + i) % 4];
    Index with = step.offset(at, way);
    const Material skin = world.material(with);
    if (!step.rules.sets().skins.contains(skin) || skin == world.material(at) ||
        skin == step.named.wall)
      continue;
    prospect = std::max(prospect, Prospect::waiting);
    int depth = 0;
    for (; depth < max_skin_cells && world.material(with) == skin; ++depth)
      with = step.offset(with, way);
    const Reaction* r =
        step.rules.either_reaction_between(world.material(at), world.material(with));
    if (r == nullptr || depth > r->through || (r->into.id != skin && r->with_into.id != skin) ||
        (r->powered && !is_powered(world.state(at))) || !holds_at(step, r->when, at))
      continue;
    prospect = Prospect::busy;
    if (!luck.chance(
            {std::min(r->odds.value * (r->slow ? 1 : slow_period), always.value) * 3 / 4 + 1}))
      continue;
    soakings.push_back({r, at, with});
    break;
  }
  return prospect;
}

// Scrap melts as the metal that it was, which is its life.
Prospect melt_scrap(const StepContext& step, Index at, Luck& luck) {
  const Material was = material_with_id(step.world.state(at).life);
  const Transition& melts =
      step.rules.spec(was != Material::empty && step.rules.has(was) ? was : step.named.iron).heated;
  if (!melts.into || step.world.heat(at) <= from_celsius(melts.celsius)) return Prospect::done;
  change_phase(step, at, melts, luck);
  return Prospect::busy;
}

Prospect behave_slowly(const StepContext& step, Index at, Luck& luck) {
  const MaterialSpec& s = step.spec(at);
  if (s.solvent && s.phase == Phase::liquid) return mix(step, at, luck);
  if (is_animal(s.behaviour)) return rouse(step, at, luck);
  switch (s.behaviour) {
    case Behaviour::wet:
      return get_wet(step, at, luck);
    case Behaviour::soak:
      return soak_down(step, at, luck);
    case Behaviour::grass:
      return grow_grass(step, at, luck);
    case Behaviour::algae:
      return grow_algae(step, at, luck);
    case Behaviour::blossom:
      return bear_fruit(step, at, luck);
    case Behaviour::fruit:
      return ripen(step, at, luck);
    case Behaviour::scrap:
      return melt_scrap(step, at, luck);
    case Behaviour::plant:
      return tend_plant(step, at, luck);
    default:
      return Prospect::done;
  }
}

Prospect take_slow_turn(const StepContext& step, Index at, std::vector<Soaking>& soakings) {
  const Material material = step.world.material(at);
  step.act_as(at);
  Luck luck = step.dice.luck(at, Purpose::slow);
  Prospect prospect = step.rules.sets().slow_actors.contains(material)
                          ? react_slowly(step, at, luck)
                          : Prospect::done;
  if (step.world.material(at) != material) return Prospect::busy;
  if (step.rules.sets().soakers.contains(material))
    prospect = std::max(prospect, soak_through(step, at, luck, soakings));
  if (step.spec(at).erodes && step.is_powder(at))
    prospect = std::max(prospect, erode(step, at, luck));
  if (step.world.material(at) != material) return Prospect::busy;
  return std::max(prospect, behave_slowly(step, at, luck));
}

// Sand is so common that it is left out here, unless water or heat is near.
uint64_t slow_cells(const StepContext& step, Strip strip) {
  const World& world = step.world;
  const MaterialSets& sets = step.rules.sets();
  const uint64_t cells = cells_in_set(world, strip, sets.slow);
  const uint64_t grains = cells == 0 ? 0 : cells & cells_in_set(world, strip, sets.only_wetted);
  if (grains == 0 || world.is_heated(strip)) return cells;
  const int down = world.layout().strip_stride();
  const auto water_in = [&](Strip other) { return cells_in_set(world, other, sets.waters); };
  const uint64_t edges = bit_of(0) | bit_of(63);
  return cells & (~grains | widened(water_in(strip)) | water_in(strip - down) |
                  water_in(strip + down) | edges);
}

// A world of dry sand with no water and no heat has nothing to wait for.
bool could_act(const World& world) {
  const MaterialSets& sets = world.rules().sets();
  const auto members = sets.slow.members();
  return std::any_of(members.begin(), members.end(), [&](Material material) {
    return world.count(material) > 0 && (!sets.only_wetted.contains(material) ||
                                         world.holds_any(sets.waters) || world.heated().any());
  });
}

}  // namespace

SlowPass::SlowPass(const World& world)
    : watched_(world.size().height, world.layout().all_columns()),
      ticks_left_(could_act(world) ? slow_period : 0) {}

void SlowPass::run(const StepContext& step, bool everywhere) {
  const World& world = step.world;
  if (!could_act(world)) {
    ticks_left_ = 0;
    return;
  }
  notice(world.waking().stirred(), world.layout());
  notice(world.waking().heat_stirred(), world.layout());
  ticks_left_ = std::max(ticks_left_ - 1, 0);
  // A pressure may come to meet a condition with no cell changing.
  if (!step.air->asleep() && world.holds_any(step.rules.sets().conditional))
    ticks_left_ = slow_period + 1;
  for (auto y = static_cast<int>(world.tick() % slow_period); y < world.size().height;
       y += slow_period) {
    visit_row(step, y, everywhere);
  }
  for (const auto [reaction, at, with] : std::exchange(soakings_, {})) {
    if (world.material(at) != reaction->actor.id || world.material(with) != reaction->with.id)
      continue;
    step.act_as(at);
    Luck luck = step.dice.luck(at, Purpose::react);
    carry_out(step, *reaction, at, with, luck);
  }
}

void SlowPass::note_skip() {
  if (!idle()) ticks_left_ = slow_period;
}

void SlowPass::notice(const Bitmap& changed, const Layout& layout) {
  constexpr int band_rows = 8;
  const Rect rows = changed.rows();
  if (!rows.empty()) ticks_left_ = slow_period;
  for (int top = std::max(rows.top, 0); top < rows.bottom; top += band_rows) {
    uint64_t columns = 0;
    for (int y = top; y < std::min(top + band_rows, rows.bottom); ++y)
      columns |= changed.columns(y);
    columns = widened(columns) & layout.all_columns();
    const int bottom = std::min(top + band_rows + slow_reach, layout.height());
    for (int y = std::max(top - slow_reach, 0); columns != 0 && y < bottom; ++y)
      watched_[y] |= columns;
  }
}

void SlowPass::visit_row(const StepContext& step, int y, bool everywhere) {
  const Layout& layout = step.world.layout();
  uint64_t columns = std::exchange(watched_[y], 0) | (everywhere ? layout.all_columns() : 0);
  for (; columns != 0; columns &= columns - 1) {
    const int column = std::countr_zero(columns);
    const Strip strip = layout.strip(column, y);
    Prospect prospect = Prospect::done;
    for_each_bit(slow_cells(step, strip), [&](int bit) {
      prospect = std::max(prospect, take_slow_turn(step, first_cell(strip) + bit, soakings_));
    });
    if (prospect != Prospect::done) watched_[y] |= uint64_t{1} << column;
    if (prospect != Prospect::busy) continue;
    ticks_left_ = slow_period;
    columns |= uint64_t{2} << column & layout.all_columns();
  }
}

}  // namespace sandlot
