// How a machine or a piece pushes liquid and gas aside, and what those get through. A cell that is
// pushed comes out at the nearest empty place that it is joined to, and the level there rises.
#pragma once

#include "common/passes/search.hpp"
#include "common/passes/step_context.hpp"
#include "common/state/marks.hpp"

namespace sandlot {

// Whether the solid at `at` lets `material` through, and with it a liquid's pressure: a valve that
// is open, a sieve, or a filter that has learnt it.
bool lets_through(const World& world, Index at, Material material);
// The first cell that way from `at` that is not part of the same valve, sieve or filter.
Index beyond_screen(const World& world, Index at, Point way);

inline bool is_shut_valve(const World& world, Index at) {
  const MaterialSpec& s = world.rules().spec(world.material(at));
  return s.behaviour != Behaviour::none && s.blows == Point{} &&
         is_switched_off(s, world.state(at));
}
inline bool lets_air_through(const World& world, Index at) {
  const Material material = world.material(at);
  return world.rules().is_airy(material) ||
         (world.rules().sets().grilles.contains(material) && !is_shut_valve(world, at));
}
// The same two, of a strip.
uint64_t shut_valves(const World& world, Strip strip);
uint64_t porous_cells(const World& world, Strip strip);

// The greatest on any face of a cell, in the air's units. Under a liquid it is the liquid's weight,
// and the pressure of the air over that.
int pressure_on(const StepContext& step, Index at);

class Outlets {
 public:
  explicit Outlets(const Layout& layout) : search_(layout) {}

  // One search serves all the cells that are pushed into the part of the world that it has covered.
  // Call this once it may be out of date.
  void forget() {
    search_.forget();
    cells_searched_ = 0;
  }
  // Where `material` that is pushed into the place `from` comes out, or 0 if it is shut in. It
  // rises to no cell before `highest`.
  Index find(const StepContext& step, Index from, Material material, Index highest = 0);
  // Where the fluid at `at` would go, to make way: `at` itself if that is empty, or 0 if it cannot.
  Index way_out_of(const StepContext& step, Index at, Index highest = 0);

 private:
  Search search_;
  Material material_ = Material::empty;
  Index highest_ = 0;
  int cells_searched_ = 0;  // by the searches before this one
};

// Leaves `at` empty, by moving its fluid to the `outlet` that way_out_of() has given. Returns where
// it then lies, which for a liquid is under any gas there.
Index push_out(const StepContext& step, Index at, Index outlet);

}  // namespace sandlot
