#include "server/mechanics/mechanics.hpp"

#include "server/mechanics/body.hpp"
#include "server/mechanics/collisions.hpp"

namespace sandlot {

// With one, a tall stack would never stop swaying. The reckoning of a fall counts on there being
// two.
constexpr int steps_per_tick = 2;

struct Mechanics::Scene {
  explicit Scene(const Layout& layout) : terrain(world, layout) { world.SetAutoClearForces(false); }

  b2World world{{0, 0}};
  Collisions collisions{world};
  Terrain terrain;
  std::map<PieceId, PieceBody> bodies;
};

Mechanics::Mechanics() = default;
Mechanics::~Mechanics() = default;

std::optional<Steer> Mechanics::steer(const Simulation& simulation) {
  const std::vector<Piece>& pieces = simulation.pieces().all();
  if (pieces.empty()) scene_.reset();
  if (pieces.empty() || (simulation.paused() && !simulation.steps_once())) return std::nullopt;
  if (!scene_) scene_ = std::make_unique<Scene>(simulation.world().layout());
  Scene& scene = *scene_;

  std::erase_if(scene.bodies, [&](const auto& entry) {
    const Piece* piece = simulation.pieces().find(entry.first);
    return piece == nullptr || !entry.second.stands_for(*piece);
  });
  for (const Piece& piece : pieces) {
    PieceBody& body =
        scene.bodies.try_emplace(piece.id, scene.world, scene.terrain.ground(), simulation, piece)
            .first->second;
    body.prepare(simulation, piece, scene.terrain);
  }
  scene.world.SetGravity({0, gravity_of(simulation.climate().gravity)});
  for (int i = 0; i < steps_per_tick; ++i) {
    scene.collisions.begin_step();
    scene.world.Step(seconds_per_tick / steps_per_tick, 10, 3);
  }
  scene.world.ClearForces();

  Steer steer;
  for (const Piece& piece : pieces) scene.bodies.at(piece.id).report(simulation, piece, steer);
  return steer == Steer{} ? std::nullopt : std::optional(std::move(steer));
}

void Mechanics::advance(Simulation& simulation) {
  if (std::optional<Steer> command = steer(simulation))
    simulation.apply(the_room, std::move(*command));
  simulation.advance();
}

}  // namespace sandlot
