#include "server/mechanics/mechanics.hpp"

#include "server/mechanics/barriers.hpp"
#include "server/mechanics/blasts.hpp"
#include "server/mechanics/blows.hpp"
#include "server/mechanics/box2d_guard.hpp"
#include "server/mechanics/collisions.hpp"
#include "server/mechanics/linkage.hpp"
#include "server/mechanics/machines.hpp"
#include "server/mechanics/riders.hpp"

namespace sandlot {

// With one, a tall stack would never stop swaying. The reckoning of a fall counts on there being
// two.
constexpr int steps_per_tick = 2;
constexpr size_t max_blasts_felt = 24;

struct Mechanics::Scene {
  explicit Scene(const Layout& layout) : terrain(world, layout) { world.SetAutoClearForces(false); }

  b2World world{{0, 0}};
  Collisions collisions{world};
  Terrain terrain;
  Barriers barriers{world};
  Linkage linkage{world, terrain.ground()};
  Bodies bodies;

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
    if (!left_alone.contains(piece.id))
      bodies.try_emplace(piece.id, world, terrain.ground(), simulation, piece);
  }
  const Features& features = simulation.rules().features();
  // A world that is full of explosive has hundreds in a tick, of which a few throw all that there
  // is.
  const std::span<const Detonation> blasts = simulation.detonations();
  for (const Detonation& blast :
       blasts.first(features.fractures ? std::min(blasts.size(), max_blasts_felt) : 0))
    throw_pieces(simulation, blast, bodies);
  pull_pieces(simulation, bodies);
  linkage.update(simulation, bodies);
  push_with_characters(simulation, bodies);
  for (auto& [id, body] : bodies) body.prepare(simulation, *pieces.find(id), terrain);
  barriers.update(simulation, bodies);
  for (auto& [id, body] : bodies) {
    if (features.joints) apply_machines(simulation, *pieces.find(id), bodies);
    if (!features.fractures) continue;
    if (std::optional<Fracture> fracture = strike(simulation, *pieces.find(id), bodies))
      steer.fractures.push_back(std::move(*fracture));
  }
  world.SetGravity({0, gravity_of(simulation.climate().gravity)});
  for (int i = 0; i < steps_per_tick; ++i) {
    collisions.begin_step(simulation);
    world.Step(seconds_per_tick / steps_per_tick, 10, 3);
    collisions.end_step();
    linkage.measure_loads(seconds_per_tick / steps_per_tick);
  }
  world.ClearForces();
  barriers.enforce();
  for (auto& [id, body] : bodies) body.note_stillness();
  linkage.report(steer);
  for (auto& [id, body] : bodies) body.report(simulation, *pieces.find(id), steer);
}

Mechanics::Mechanics() = default;
Mechanics::~Mechanics() = default;

std::optional<Steer> Mechanics::steer(const Simulation& simulation,
                                      const std::set<PieceId>& left_alone) {
  const bool has_pieces = simulation.pieces().all().size() > left_alone.size();
  // Every run of a course begins with the same bodies, whatever the last left them doing.
  const std::optional<CourseRun>& run = simulation.course().run;
  if (!has_pieces || (run && run->ticks == 0)) scene_.reset();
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
