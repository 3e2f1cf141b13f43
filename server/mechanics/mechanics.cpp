#include "server/mechanics/mechanics.hpp"

#include "server/mechanics/barriers.hpp"
#include "server/mechanics/body.hpp"
#include "server/mechanics/box2d_guard.hpp"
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
  Barriers barriers{world};
  std::map<PieceId, PieceBody> bodies;

  void step(const Simulation& simulation, const std::set<PieceId>& left_alone, Steer& steer);
};

void Mechanics::Scene::step(const Simulation& simulation, const std::set<PieceId>& left_alone,
                            Steer& steer) {
  const Pieces& pieces = simulation.pieces();
  std::erase_if(bodies, [&](const auto& entry) {
    const Piece* piece = pieces.find(entry.first);
    return piece == nullptr || left_alone.contains(piece->id) || !entry.second.stands_for(*piece);
  });
  for (const Piece& piece : pieces.all()) {
    if (left_alone.contains(piece.id)) continue;
    bodies.try_emplace(piece.id, world, terrain.ground(), simulation, piece)
        .first->second.prepare(simulation, piece, terrain);
  }
  barriers.update(simulation, bodies);
  world.SetGravity({0, gravity_of(simulation.climate().gravity)});
  for (int i = 0; i < steps_per_tick; ++i) {
    collisions.begin_step();
    world.Step(seconds_per_tick / steps_per_tick, 10, 3);
  }
  world.ClearForces();
  barriers.enforce();
  for (auto& [id, body] : bodies) body.report(simulation, *pieces.find(id), steer);
}

Mechanics::Mechanics() = default;
Mechanics::~Mechanics() = default;

std::optional<Steer> Mechanics::steer(const Simulation& simulation,
                                      const std::set<PieceId>& left_alone) {
  const bool has_pieces = simulation.pieces().all().size() > left_alone.size();
  if (!has_pieces) scene_.reset();
  if (!has_pieces || (simulation.paused() && !simulation.steps_once())) return std::nullopt;
  if (ticks_to_wait_ > 0) {
    --ticks_to_wait_;
    return std::nullopt;
  }

  Steer steer;
  const bool survived = run_box2d([&] {
    if (!scene_) scene_ = std::make_unique<Scene>(simulation.world().layout());
    scene_->step(simulation, left_alone, steer);
  });
  if (survived) return steer == Steer{} ? std::nullopt : std::optional(std::move(steer));

  // The scene is half-way through a change, so even destroying it is unsafe. Its memory is given
  // up, and the waits keep that to a few scenes however often the failure comes back.
  [[maybe_unused]] const Scene* abandoned = scene_.release();
  ticks_to_wait_ = std::exchange(next_wait_ticks_, 2 * next_wait_ticks_);
  return std::nullopt;
}

void Mechanics::advance(Simulation& simulation) {
  if (std::optional<Steer> command = steer(simulation))
    simulation.apply(the_room, std::move(*command));
  simulation.advance();
}

}  // namespace sandlot
