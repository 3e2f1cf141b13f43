#include "common/passes/displacement.hpp"

#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

constexpr int max_screen_thickness = 48;
constexpr int max_outlet_search = 30'000;
// Liquid that is deeper than this rises straight over the place where it is pushed.
constexpr int deep_rows = 16;
// Past this, whatever else would push in the same tick must wait.
constexpr int max_cells_searched = 8 * max_outlet_search;
// An atmosphere holds up a column whose densities add up to this.
constexpr int weight_of_atmosphere = 96'000;
constexpr int max_weighed_rows = 900;

}  // namespace

bool lets_through(const World& world, Index at, Material material) {
  const MaterialSpec& s = world.rules().spec(world.material(at));
  if (!world.rules().sets().screens.contains(world.material(at)) ||
      is_switched_off(s, world.state(at)))
    return false;
  if (s.behaviour == Behaviour::filter) return id_of(material) == world.state(at).life;
  return s.behaviour == Behaviour::valve || !world.rules().is_powder(material);
}

Index beyond_screen(const World& world, Index at, Point way) {
  const Material screen = world.material(at);
  for (int i = 0; i < max_screen_thickness && world.material(at) == screen; ++i)
    at += way.x + way.y * world.stride();
  return at;
}

uint64_t shut_valves(const World& world, Strip strip) {
  uint64_t shut = 0;
  for_each_bit(cells_in_set(world, strip, world.rules().sets().grilles), [&](int bit) {
    shut |= uint64_t{is_shut_valve(world, first_cell(strip) + bit)} << bit;
  });
  return shut;
}

uint64_t porous_cells(const World& world, Strip strip) {
  return cells_in_set(world, strip, world.rules().sets().porous) & ~shut_valves(world, strip);
}

int pressure_on(const StepContext& step, Index at) {
  std::optional<int> greatest;
  for (const Point face : faces) {
    Index top = step.offset(at, face);
    if (!step.is_fluid(top)) continue;
    int weight = 0;
    for (int rows = 0; rows < max_weighed_rows && step.is_liquid(top);
         ++rows, top = step.above(top))
      weight += step.spec(top).density;
    const int pressure =
        weight / (weight_of_atmosphere / atmosphere) +
        (step.is_airy(top) ? step.air->pressure_at(step.world.layout().point(top)) : 0);
    greatest = std::max(greatest.value_or(pressure), pressure);
  }
  return greatest.value_or(0);
}

Index push_out(const StepContext& step, Index at, Index outlet) {
  World& world = step.world;
  if (outlet == at) return at;
  Index lowest = outlet;
  while (step.is_liquid(at) && step.rules.is_gas(world.material(step.below(lowest))))
    lowest = step.below(lowest);
  if (lowest != outlet) world.move(lowest, outlet, world.state(lowest));
  world.move(at, lowest, world.state(at));
  return lowest;
}

Index Outlets::way_out_of(const StepContext& step, Index at, Index highest) {
  if (step.world.material(at) == Material::empty) return at;
  if (!step.is_fluid(at) || !step.rules.features().media) return 0;
  return find(step, at, step.world.material(at), highest);
}

Index Outlets::find(const StepContext& step, Index from, Material material, Index highest) {
  const World& world = step.world;
  const bool displaces = step.rules.features().displacement;
  if (displaces) {
    Index top = from;
    const auto is_filled = [&](Index at) {
      return step.is_fluid(at) && world.material(at) != Material::empty;
    };
    while (top >= highest && is_filled(top)) top = step.above(top);
    if (top < highest) return 0;
    if (from - top > deep_rows * world.stride() && world.material(top) == Material::empty)
      return top;
  }
  const bool has_screens = displaces && world.holds_any(step.rules.sets().screens);
  const Material sifted = has_screens ? material : Material::empty;
  if (sifted != material_ || highest != highest_ || !search_.has_reached(from)) {
    if (displaces && cells_searched_ > max_cells_searched) return 0;
    cells_searched_ += search_.cells_reached();
    search_.start(from);
  }
  material_ = sifted;
  highest_ = highest;
  const Material* materials = world.materials(0);
  const auto is_open = [&, solid = step.rules.first_solid_id()](Index at) {
    return at >= highest &&
           (id_of(materials[at]) < solid || (has_screens && lets_through(world, at, material)));
  };
  return search_.find(max_outlet_search, is_open,
                      [materials](Index at) { return materials[at] == Material::empty; });
}

}  // namespace sandlot
