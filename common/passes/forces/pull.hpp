// Attraction and repulsion. The cells of one material in one chunk act as one, from their middle.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// Accelerations are in parts of normal gravity.
inline constexpr int parts_per_gravity = 64;

struct Attractor {
  const Attraction* pull = nullptr;
  Point middle;
  int cells = 0;

  Rect area() const {
    return Rect{middle.x, middle.y, middle.x + 1, middle.y + 1}.grown(pull->reach);
  }
  Point acceleration_at(Point at) const;
};

// Those that are switched on.
std::vector<Attractor> attractors_in(const World& world);

void pull_loose_cells(const StepContext& step, bool everywhere);

}  // namespace sandlot
