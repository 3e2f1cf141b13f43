#include "common/render/rendering.hpp"

#include "common/render/sprites.hpp"

namespace sandlot {
namespace {

// How long a still's haze is left to build up.
constexpr int settling_ticks = 2 * ticks_per_second;

}  // namespace

bool has_gas(const World& world) {
  const auto materials = world.rules().materials();
  return std::any_of(materials.begin(), materials.end(), [&](Material material) {
    return world.count(material) > 0 && feeds_haze(matter_of(world.rules(), material));
  });
}

Rendering::Rendering(Simulation& simulation, View view)
    : cells_(simulation.world(), view, simulation.cells().changes().dirty()),
      scenery_(view == View::normal ? std::make_unique<Scenery>(size()) : nullptr) {}

Rendering::Rendering(const World& world, const Climate& climate, std::span<const Joint> joints,
                     std::vector<Dot> dots)
    : cells_(world, joints, std::move(dots)), scenery_(std::make_unique<Scenery>(size())) {
  scenery_->update(cells_.layer(), {.climate = climate, .has_gas = has_gas(world)},
                   {.ticks = settling_ticks, .is_alone = true});
}

Rendering still_of(const Simulation& simulation) {
  return {simulation.world(), simulation.climate(), simulation.joints().all(),
          dots_of(simulation.course(), simulation.characters(), simulation.characters())};
}

void Rendering::follow(Simulation& simulation, View view) {
  if (simulation.world().size() != size()) scenery_.reset();
  cells_ = Pixels(simulation.world(), view, simulation.cells().changes().dirty());
  if (has_scenery() && !scenery_) scenery_ = std::make_unique<Scenery>(size());
}

Rect Rendering::update(Simulation& simulation, const Framing& framing) {
  const World& world = simulation.world();
  std::vector<Dot> dots;
  const Characters& runners = simulation.characters();
  if (Stepper::has_seldom_passes)
    dots = dots_of(simulation.course(), runners, framing.cast != nullptr ? *framing.cast : runners);
  const Rect drawn = cells_.update(world, simulation.cells().changes().dirty(),
                                   framing.most_nodes > 0 ? nullptr : &simulation.flow(),
                                   framing.draws_every_cell ? std::nullopt : framing.view,
                                   simulation.joints().all(), std::move(dots));
  if (!has_scenery()) return drawn;
  std::vector<Eraser> erasers;
  for (const HeldBrush& held : simulation.held_brushes()) {
    if (held.brush.tool() == Tool::erase) erasers.push_back({held.at, held.brush.radius});
  }
  if (framing.is_paused && world.is_empty()) clear_haze();
  return scenery_->update(
      cells_.layer(),
      {simulation.climate(), &simulation.air(), has_gas(world), cells_.fireballs(), erasers},
      framing);
}

}  // namespace sandlot
