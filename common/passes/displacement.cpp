#include "common/passes/displacement.hpp"

#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int max_screen_thickness = 48;
constexpr int max_outlet_search = 30'000;
// Liquid that is deeper than this rises straight over the place where it is pushed.
constexpr int deep_rows = 16;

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

Index Outlets::find(const StepContext& step, Index from, Material material, Index highest) {
  const World& world = step.world;
  const bool displaces = step.rules.features().displacement;
  if (displaces) {
    Index top = from;
    while (top >= highest && step.is_liquid(top)) top = step.above(top);
    if (top < highest) return 0;
    if (from - top > deep_rows * world.stride() && world.material(top) == Material::empty)
      return top;
  }
  const bool has_screens = displaces && world.holds_any(step.rules.sets().screens);
  const Material sifted = has_screens ? material : Material::empty;
  if (sifted != material_ || highest != highest_ || !search_.has_reached(from)) search_.start(from);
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
