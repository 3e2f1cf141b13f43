// What living things know of their surroundings.
#pragma once

#include <optional>

#include "common/passes/step_context.hpp"

namespace sandlot {

// How far a creature falls in a tick.
inline constexpr int creature_drop_cells = 3;

// The way to the nearest other cell of a set, no further than `reach` across or up and down.
std::optional<Point> nearest_of(const StepContext& step, Index at, const MaterialSet& set,
                                Size reach);

// How many cells of a material are no further than `reach` from `at`, itself included.
int count_near(const StepContext& step, Index at, Material material, Size reach);

// Whether there are so few of a kind left that they are spared.
bool has_refuge(const StepContext& step, Material animal);

// Whether it is a plant or a living tree, which animals pass behind and rain drips through.
bool is_greenery(const StepContext& step, Index at);

// The first cell that way which is not greenery.
Index past_greenery(const StepContext& step, Index at, Point way);

// Whether a place a few cells off can be reached, by going up and then across or across and then
// down, through nothing but air and greenery.
bool is_reachable(const StepContext& step, Index from, Point by);

}  // namespace sandlot
