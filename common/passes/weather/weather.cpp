#include "common/passes/weather/weather.hpp"

#include "common/passes/behaviours/senses.hpp"
#include "common/passes/finding.hpp"
#include "common/passes/heat/phase_change.hpp"
#include "common/passes/motion/sideways.hpp"

namespace sandlot {
namespace {

// The sun comes in bursts, so that a calm sea is not woken in every tick.
constexpr int ticks_between_sunbeams = 8;
constexpr int columns_per_sunbeam = 40;
// The sun draws water up through so much of earth, leaves or weed.
constexpr int max_wicking_rows = 64;
constexpr int max_drying_celsius = 105;

// What is left of a material when the sun has taken its water, if it has any.
std::optional<Material> dried(const StepContext& step, const MaterialSpec& s) {
  const Transition& boils = s.heated;
  if (!boils.into || boils.celsius > max_drying_celsius) return std::nullopt;
  if (boils.into.id == step.named.steam)
    return s.phase == Phase::gas ? std::nullopt : std::optional(Material::empty);
  const bool is_wet = boils.releases && (boils.releases.id == step.named.steam ||
                                         boils.releases.id == step.named.water);
  return is_wet ? std::optional(boils.into.id) : std::nullopt;
}

void shine_on(const StepContext& step, int x, Luck& luck) {
  World& world = step.world;
  Index air = 0;
  Index at = world.layout().index({x, 0});
  // It shines through glass, and not through a cloud.
  for (; step.is_airy(at) || (step.is_solid(at) && step.spec(at).opacity <= max_clear_opacity);
       at = step.below(at)) {
    if (world.material(at) == step.named.cumulus && world.state(at).shade > 0) return;
    if (step.is_solid(at)) air = 0;
    if (world.material(at) == Material::empty) air = at;
  }
  const auto wicks = [&](Index cell) {
    return world.material(cell) == step.named.dirt || is_greenery(step, cell) ||
           step.is_airy(cell) || step.spec(cell).behaviour == Behaviour::algae;
  };
  for (int rows = 0; rows < max_wicking_rows && wicks(at); ++rows) at = step.below(at);
  const std::optional<Material> left = dried(step, step.spec(at));
  if (air == 0 || !left || world.state(at).moving()) return;
  step.act_as(at);
  Transition drying;
  drying.into.id = *left;
  change_phase(step, at, drying, luck);
  // A weak solution has only passed on what was dissolved in it.
  if (world.material(at) == *left) step.grow(air, {step.named.cumulus});
}

// Rain runs behind trunks, branches and stalks, as animals do. Or a tree would be a cup, and a dam.
void drain_trees(const StepContext& step) {
  constexpr int bands = 8;
  World& world = step.world;
  MaterialSet stems;
  stems.add(step.named.wood);
  stems.add(step.named.plant);
  const int rows = world.size().height / bands + 1;
  const int top = static_cast<int>(world.tick() % bands) * rows;
  for_each_cell_of(world, stems, {0, top, world.size().width, top + rows}, [&](Index at) {
    if (!is_greenery(step, at)) return;
    for (const Point way : {Point{0, 1}, Point{1, 0}, Point{-1, 0}}) {
      const Index from = step.offset(at, Point{} - way);
      if (world.material(from) != step.named.water) continue;
      const Index to = past_greenery(step, from, way);
      if (world.material(to) == Material::empty) return world.move(from, to, world.state(from));
    }
  });
}

}  // namespace

void run_weather(const StepContext& step, bool everywhere) {
  World& world = step.world;
  if (step.named.cumulus == step.named.wall) return;
  MaterialSet cumulus;
  cumulus.add(step.named.cumulus);
  const auto condense_at = [&](Index at, Material into) {
    Luck luck = step.dice.luck(at, Purpose::convection);
    step.replace(at, new_cell(step.rules, into, luck));
  };
  if (!step.climate.weather) {
    for (const Index at : waiting_cells_of(world, cumulus, true)) condense_at(at, step.named.cloud);
    return;
  }
  step.keep_awake(world.layout().index({}));

  for (const Index at :
       waiting_cells_of(world, cumulus, everywhere, cloud_band(world.size()).bottom)) {
    const int sway = step.dice.luck(at, Purpose::convection).between(-1, 1);
    if (!step.is_airy(step.above(at)) && !step.is_airy(at + sway)) {
      condense_at(at, step.named.water);
    } else {
      world.move(at, trace(step, at, {sway, -3}).end, {});
    }
  }
  tend_clouds(step);
  drain_trees(step);
  if (world.tick() % ticks_between_sunbeams != 0) return;
  Luck luck = step.dice.luck(0, Purpose::convection);
  for (int beams = luck.divide(world.size().width, columns_per_sunbeam); beams > 0; --beams) {
    const int x = luck.below(world.size().width);
    shine_on(step, x, luck);
  }
}

}  // namespace sandlot
