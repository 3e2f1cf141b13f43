// How a piston, a cloner or a piece pushes liquid aside. Liquid cannot be squeezed, so a cell that
// is pushed comes out at the nearest empty place that it is joined to, and the level there rises.
#pragma once

#include "common/passes/search.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

// Whether the solid at `at` lets `material` through, and with it a liquid's pressure: a valve that
// is open, a sieve, or a filter that has learnt it.
bool lets_through(const World& world, Index at, Material material);
// The first cell that way from `at` that is not part of the same valve, sieve or filter.
Index beyond_screen(const World& world, Index at, Point way);

class Outlets {
 public:
  explicit Outlets(const Layout& layout) : search_(layout) {}

  // One search serves all the cells that are pushed into the part of the world that it has covered.
  // Call this once it may be out of date.
  void forget() { search_.forget(); }
  // Where `material` that is pushed into the place `from` comes out, or 0 if it is shut in. It
  // rises to no cell before `highest`.
  Index find(const StepContext& step, Index from, Material material, Index highest = 0);

 private:
  Search search_;
  Material material_ = Material::empty;
  Index highest_ = 0;
};

}  // namespace sandlot
