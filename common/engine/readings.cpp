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

// A hundredth of an atmosphere, which is the last digit shown, and about the slowest streak's
// speed.
constexpr int sampled_pressure_step = 16;
constexpr int sampled_speed_step = 96;

int nearest_multiple(int value, int step) {
  return (value + (value < 0 ? -step : step) / 2) / step * step;
}

// Warmth carries only what is beyond the range of the excess.
void set_sampled_pressure(Air& sample, Point cell, int pressure) {
  const int excess = std::clamp(pressure, -max_excess, max_excess);
  sample.set(Air::excess, cell, excess);
  sample.set(Air::warmth, cell, 2 * (pressure - excess));
}

}  // namespace

std::optional<int64_t> reading_of(const World& world, const Air& air, const Sign& sign) {
  if (sign.kind == SignKind::text || !world.layout().contains(sign.at)) return std::nullopt;
  if (sign.kind == SignKind::clock) return world.tick() * 1000 / ticks_per_second;
  if (sign.kind == SignKind::thermometer) return millidegrees_around(world, sign.at);
  return int64_t{air.pressure_at(sign.at)} * 1000 / atmosphere;
}

Air sample_of_air(const Simulation& simulation, AirDetail detail) {
  const Air& air = simulation.air();
  Air sample(air.layout().cells());
  if (detail == AirDetail::everywhere) {
    air.filled().for_each([&](Point tile) {
      for (int i = 0; i < tile_blocks; ++i) {
        const Point cell = corner_of(tile) + Point{i * block_side, 0};
        const BlockIndex block = air.layout().block_at(cell);
        set_sampled_pressure(sample, cell,
                             nearest_multiple(air.pressure(block), sampled_pressure_step));
        for (const Air::Field field : {Air::rightward, Air::downward})
          sample.set(field, cell, nearest_multiple(air.get(field, block), sampled_speed_step));
      }
    });
  }
  for (const Sign& sign : simulation.signs().all()) {
    if (sign.kind == SignKind::gauge && simulation.world().layout().contains(sign.at))
      set_sampled_pressure(sample, sign.at, air.pressure_at(sign.at));
  }
  return sample;
}

std::vector<int32_t> count_materials(const World& world, Rect area) {
  std::vector<int32_t> counts(world.rules().material_count());
  area = area.within(world.size());
  if (area == Rect{0, 0, world.size().width, world.size().height}) {
    for (const Material material : world.rules().materials())
      counts[id_of(material)] = world.count(material);
    return counts;
  }
  for (Point p{0, area.top}; p.y < area.bottom; ++p.y) {
    for (p.x = area.left; p.x < area.right; ++p.x) {
      ++counts[id_of(world.material(world.layout().index(p)))];
    }
  }
  return counts;
}

}  // namespace sandlot
