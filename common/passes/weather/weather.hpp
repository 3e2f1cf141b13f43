// In a room with weather, the sun lifts water from wherever the sky is clear, as cells of cumulus.
// They rise and gather into clouds, which drift and rain. No cell of water is made or lost.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

void run_weather(const StepContext& step, bool everywhere);

// clouds.cpp
// The rows in which clouds lie.
Rect cloud_band(Size world);
// Gathers, moves and rains from those clouds whose turn it is.
void tend_clouds(const StepContext& step);

}  // namespace sandlot
