// What instruments read, on the page and through the API alike.
#pragma once

#include <optional>
#include <vector>

#include "common/engine/simulation.hpp"

namespace sandlot {

// In thousandths of its unit: of a degree Celsius, of an atmosphere above the room's, or of a
// second of the world's time. Nothing for a sign that is only text.
std::optional<int64_t> reading_of(const World& world, const Air& air, const Sign& sign);
inline std::optional<int64_t> reading_of(const Simulation& simulation, const Sign& sign) {
  return reading_of(simulation.world(), simulation.air(), sign);
}

// How much of the air is shown: only what the gauges read, or the air view too.
enum class AirDetail : uint8_t { gauges, everywhere };

// The air for a client that does not step it. The pressure at each gauge is exact. Elsewhere
// pressures and speeds are rounded, so that they pack well, or left out.
Air sample_of_air(const Simulation& simulation, AirDetail detail);

// How many cells of each material lie in `area`, by id.
std::vector<int32_t> count_materials(const World& world, Rect area);

}  // namespace sandlot
