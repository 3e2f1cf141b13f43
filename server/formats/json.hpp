// The parts of the JSON output that the commands and the routes share.
#pragma once

#include <nlohmann/json.hpp>

#include "common/engine/readings.hpp"

namespace sandlot {

using Json = nlohmann::ordered_json;

// Name to number of cells, for each material that the world holds. Empty cells are not counted.
inline std::vector<std::pair<std::string, int64_t>> counts_by_name(const World& world) {
  std::vector<std::pair<std::string, int64_t>> counts;
  for (const Material material : world.rules().materials()) {
    if (material != Material::empty && world.count(material) > 0)
      counts.emplace_back(world.rules().spec(material).name, world.count(material));
  }
  return counts;
}

inline Json counts_json(const World& world) {
  Json counts = Json::object();
  for (const auto& [name, cells] : counts_by_name(world)) counts[name] = cells;
  return counts;
}

// Each instrument has what it reads.
inline Json signs_json(const Simulation& simulation) {
  constexpr std::array units{"", "celsius", "atmospheres", "seconds"};
  Json list = Json::array();
  for (const Sign& sign : simulation.signs().all()) {
    const auto kind = static_cast<size_t>(sign.kind);
    list.push_back(
        {{"x", sign.at.x}, {"y", sign.at.y}, {"kind", sign_kind_names[kind]}, {"text", sign.text}});
    if (const auto reading = reading_of(simulation, sign))
      list.back()[units[kind]] = static_cast<double>(*reading) / 1000;
  }
  return list;
}

}  // namespace sandlot
