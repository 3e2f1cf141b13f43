#include "server/mechanics/mechanics.hpp"

#include "server/mechanics/body.hpp"

namespace sandlot {

// With one, a tall stack would never stop swaying. The reckoning of a fall counts on there being
// two.
constexpr int steps_per_tick = 2;

// Finding the moment of each impact is dear for a body with so many contacts, and of no use to one
// that is tangled in the ground. Without it, the step itself still keeps pieces out of walls.
static bool has_entangled_body(const b2World& world) {
  constexpr int most_contacts = 100;
  if (world.GetContactCount() <= most_contacts) return false;
  for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    if (body->GetType() != b2_dynamicBody) continue;
    int contacts = 0;
    for (const b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next)
      ++contacts;
    if (contacts > most_contacts) return true;
  }
  return false;
}

// Tells each piece how hard it has been hit.
class KnockListener final : public b2ContactListener {
  void BeginContact(b2Contact* contact) override {
    b2WorldManifold touch;
    contact->GetWorldManifold(&touch);
    b2Body* first = contact->GetFixtureA()->GetBody();
    b2Body* second = contact->GetFixtureB()->GetBody();
    const b2Vec2 at = touch.points[0];
    const float speed = b2Dot(
        first->GetLinearVelocityFromWorldPoint(at) - second->GetLinearVelocityFromWorldPoint(at),
        touch.normal);
    for (const auto& [body, other] : {std::pair(first, second), std::pair(second, first)}) {
      if (body->GetUserData().pointer == 0) continue;
      // Something much lighter only bounces off.
      const float share =
          other->GetMass() == 0 ? 1 : std::min(4 * other->GetMass() / body->GetMass(), 1.0F);
      // NOLINTNEXTLINE(performance-no-int-to-ptr): Box2D keeps it as an integer
      auto* piece = reinterpret_cast<PieceBody*>(body->GetUserData().pointer);
      piece->note_knock(at, speed * share);
    }
  }
};

struct Mechanics::Scene {
  explicit Scene(const Layout& layout) : terrain(world, layout) {
    world.SetContactListener(&knocks);
    world.SetAutoClearForces(false);
  }

  KnockListener knocks;
  b2World world{{0, 0}};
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

  const int shapes_before = scene.world.GetProxyCount();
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
  // A step of no time finds the contacts of new shapes, which may be tangled from the start.
  if (scene.world.GetProxyCount() != shapes_before) scene.world.Step(0, 0, 0);
  for (int i = 0; i < steps_per_tick; ++i) {
    scene.world.SetContinuousPhysics(!has_entangled_body(scene.world));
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
