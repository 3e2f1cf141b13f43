// What instruments read, on the page and through the API alike.
#pragma once

#include <optional>
#include <vector>

#include "common/engine/simulation.hpp"

namespace sandlot {

// In thousandths of its unit: of a degree Celsius, of an atmosphere above the room's, or of a
// second of the world's time. Nothing for a sign that is only text.
std::optional<int64_t> reading_of(const Simulation& simulation, const Sign& sign);

// How many cells of each material lie in `area`, by id.
std::vector<int32_t> count_materials(const World& world, Rect area);

}  // namespace sandlot
