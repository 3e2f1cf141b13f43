#include "common/engine/readings.hpp"

namespace sandlot {
namespace {

// One cell's temperature jumps about as grains and bubbles pass, so a thermometer has a bulb.
constexpr int bulb_radius = 4;

int64_t millidegrees_around(const World& world, Point at) {
  const Rect bulb = Rect{at.x, at.y, at.x + 1, at.y + 1}.grown(bulb_radius).within(world.size());
  int64_t heat = 0;
  int cells = 0;
  for (Point p{0, bulb.top}; p.y < bulb.bottom; ++p.y) {
    for (p.x = bulb.left; p.x < bulb.right; ++p.x) {
      const Cell cell = world.cell(p);
      if (cell.material == Material::empty) continue;
      heat += cell.heat;
      ++cells;
    }
  }
  return int64_t{room_celsius} * 1000 + heat * 1000 / heat_per_degree / std::max(cells, 1);
}

}  // namespace

std::optional<int64_t> reading_of(const Simulation& simulation, const Sign& sign) {
  const World& world = simulation.world();
  if (sign.kind == SignKind::text || !world.layout().contains(sign.at)) return std::nullopt;
  if (sign.kind == SignKind::clock) return world.tick() * 1000 / ticks_per_second;
  if (sign.kind == SignKind::thermometer) return millidegrees_around(world, sign.at);
  return int64_t{simulation.air().pressure_at(sign.at)} * 1000 / atmosphere;
}

std::vector<int32_t> count_materials(const World& world, Rect area) {
  std::vector<int32_t> counts(world.rules().material_count());
  area = area.within(world.size());
  for (Point p{0, area.top}; p.y < area.bottom; ++p.y) {
    for (p.x = area.left; p.x < area.right; ++p.x) {
      ++counts[id_of(world.material(world.layout().index(p)))];
    }
  }
  return counts;
}

}  // namespace sandlot
