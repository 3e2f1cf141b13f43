// A laser's beam is cells of a gas, which are drawn again in every tick.
#include "common/passes/machines/actuators.hpp"

namespace sandlot {
namespace {

constexpr int max_beam_cells = 4000;
constexpr int beam_degrees = 30;
constexpr Heat max_beam_heat = from_celsius(1800);

// A mirror's slope is that of its cells around the spot. One that is square to the beam stops it.
std::optional<Point> reflected(const StepContext& step, Index at, Point way) {
  constexpr int radius = 3;
  const World& world = step.world;
  const Point spot = world.layout().point(at);
  int slope = 0;
  for (Point by{0, -radius}; by.y <= radius; ++by.y) {
    for (by.x = -radius; by.x <= radius; ++by.x) {
      if (world.layout().contains(spot + by) &&
          world.cell(spot + by).material == world.material(at))
        slope += by.x * by.y;
    }
  }
  if (slope == 0) return std::nullopt;
  return slope > 0 ? Point{way.y, way.x} : Point{-way.y, -way.x};
}

void scorch(const StepContext& step, Index at) {
  Cell cell = step.world.cell(at);
  const MaterialSpec& s = step.spec(at);
  if (s.conductivity == 0 || s.holds_heat || s.behaviour == Behaviour::light_sensor ||
      cell.heat >= max_beam_heat) {
    return;
  }
  cell.heat = static_cast<Heat>(cell.heat + beam_degrees * heat_per_degree);
  step.world.put(at, cell);
}

}  // namespace

int shine(const StepContext& step, Index at, int most, Bitmap& marks) {
  World& world = step.world;
  const Material laser = world.material(at);
  const Material beam = step.spec(at).makes.id;
  Point way = way_of(step.spec(at));
  int length = 0;
  for (; length < std::min(most, max_beam_cells); ++length) {
    const Index next = step.offset(at, way);
    const MaterialSpec& s = step.spec(next);
    if (world.material(next) == laser) break;
    if (s.behaviour == Behaviour::mirror) {
      const std::optional<Point> turned = reflected(step, next, way);
      if (!turned) break;
      way = *turned;
      continue;
    }
    const bool media = step.rules.features().media;
    const bool dives = media && step.is_liquid(next);
    if (dives && !step.is_liquid(at) && s.fuel.catches) scorch(step, next);
    if (!step.is_airy(next) && !dives && s.opacity > max_clear_opacity) {
      scorch(step, next);
      if (media && s.behaviour == Behaviour::light_sensor) marks.set(next);
      break;
    }
    if (world.material(next) == Material::empty) world.put(next, {beam, {.shade = shades - 1}});
    marks.set(next);
    at = next;
  }
  return length;
}

}  // namespace sandlot
