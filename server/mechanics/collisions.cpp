#include "server/mechanics/collisions.hpp"

#include "server/mechanics/machines.hpp"

namespace sandlot {
namespace {

// Null for the ground.
PieceBody* piece_of(b2Body& body) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Box2D keeps it as an integer
  return reinterpret_cast<PieceBody*>(body.GetUserData().pointer);
}

bool is_ignored(b2Contact& contact) {
  b2Body* first = contact.GetFixtureA()->GetBody();
  b2Body* second = contact.GetFixtureB()->GetBody();
  const auto ignores = [&](b2Body& body, const b2Body& other) {
    const PieceBody* piece = piece_of(body);
    if (piece == nullptr || !piece->may_ignore_contacts()) return false;
    b2WorldManifold touch;
    contact.GetWorldManifold(&touch);
    return std::all_of(touch.points, touch.points + contact.GetManifold()->pointCount,
                       [&](b2Vec2 at) { return piece->ignores(other, at); });
  };
  return ignores(*first, *second) || ignores(*second, *first);
}

// The ground is cut into shapes, and a piece that slides over it can catch on the side of the next
// one. Such a side is no real face, since more ground lies against it.
bool is_on_seam(const Simulation& simulation, b2Contact& contact) {
  const bool is_first = piece_of(*contact.GetFixtureA()->GetBody()) == nullptr;
  if (!is_first && piece_of(*contact.GetFixtureB()->GetBody()) != nullptr) return false;
  b2WorldManifold touch;
  contact.GetWorldManifold(&touch);
  const b2Vec2 outward = is_first ? touch.normal : -touch.normal;
  if (std::abs(outward.x) < 0.9F) return false;
  const World& world = simulation.world();
  const int points = contact.GetManifold()->pointCount;
  return std::all_of(touch.points, touch.points + points, [&](b2Vec2 at) {
    const Point p = in_cells(at + metres_per_cell * b2Vec2(0.5F * outward.x, 0.25F));
    const Index cell = world.layout().index(p);
    return world.layout().contains(p) && !simulation.pieces().holds(cell) &&
           world.rules().sets().firm.contains(world.material(cell));
  });
}

void run_belt(const World& world, b2Contact& contact) {
  b2WorldManifold touch;
  contact.GetWorldManifold(&touch);
  const b2Vec2 at = 0.5F * (touch.points[0] + touch.points[contact.GetManifold()->pointCount - 1]);
  // The upper body goes that way over the lower, whichever of the two comes first.
  contact.SetTangentSpeed(std::abs(touch.normal.y) > 0.5F ? -belt_speed_at(world, at) : 0);
}

// Finding the moment of each impact is dear for a body with so many contacts, and of no use to one
// that is tangled in the ground. Without it, the step itself still keeps pieces out of walls.
bool has_entangled_body(const b2World& world) {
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

// Box2D parts two bodies mostly by moving the lighter, which does nothing if that one lies on the
// ground. The heavier would sink on, and come out underneath.
void lift_the_upper(b2Contact& contact) {
  constexpr float deepest = metres_per_cell;
  b2WorldManifold touch;
  contact.GetWorldManifold(&touch);
  const int points = contact.GetManifold()->pointCount;
  const float excess = -*std::min_element(touch.separations, touch.separations + points) - deepest;
  if (excess <= 0 || std::abs(touch.normal.y) < 0.5F) return;
  const bool is_first = touch.normal.y > 0;
  b2Body& upper = *(is_first ? contact.GetFixtureA() : contact.GetFixtureB())->GetBody();
  upper.SetTransform(upper.GetPosition() + (is_first ? -excess : excess) * touch.normal,
                     upper.GetAngle());
}

b2Body* add_marker(b2World& world) {
  b2BodyDef definition;
  definition.type = b2_kinematicBody;
  definition.linearVelocity = {1, 0};
  definition.allowSleep = false;
  return world.CreateBody(&definition);
}

}  // namespace

Collisions::Collisions(b2World& world) : world_(world), marker_(add_marker(world)) {
  world.SetContactListener(this);
}

void Collisions::begin_step(const Simulation& simulation) {
  const Ruleset& rules = simulation.rules();
  simulation_ = &simulation;
  has_belts_ = rules.features().joints && simulation.world().holds_any(rules.sets().actuators);
  marker_->SetTransform({0, 0}, 0);
  world_.SetContinuousPhysics(!has_entangled_body(world_));
}

void Collisions::end_step() {
  const auto is_plain_piece = [](b2Fixture* fixture) {
    const PieceBody* piece = piece_of(*fixture->GetBody());
    return piece != nullptr && !piece->may_ignore_contacts();
  };
  for (b2Contact* contact = world_.GetContactList(); contact != nullptr;
       contact = contact->GetNext()) {
    if (contact->IsTouching() && is_plain_piece(contact->GetFixtureA()) &&
        is_plain_piece(contact->GetFixtureB()))
      lift_the_upper(*contact);
  }
}

void Collisions::BeginContact(b2Contact* contact) {
  if (is_ignored(*contact) || is_on_seam(*simulation_, *contact)) return;
  b2WorldManifold touch;
  contact->GetWorldManifold(&touch);
  b2Body* first = contact->GetFixtureA()->GetBody();
  b2Body* second = contact->GetFixtureB()->GetBody();
  const b2Vec2 at = touch.points[0];
  const float speed = b2Dot(
      first->GetLinearVelocityFromWorldPoint(at) - second->GetLinearVelocityFromWorldPoint(at),
      touch.normal);
  for (const auto& [body, other] : {std::pair(first, second), std::pair(second, first)}) {
    // Something much lighter only bounces off.
    if (PieceBody* piece = piece_of(*body)) {
      const float share =
          other->GetMass() == 0 ? 1 : std::min(4 * other->GetMass() / body->GetMass(), 1.0F);
      piece->note_knock(at, speed * share);
    }
  }
}

void Collisions::PreSolve(b2Contact* contact, const b2Manifold* /*before*/) {
  if (is_ignored(*contact) || is_on_seam(*simulation_, *contact)) return contact->SetEnabled(false);
  if (has_belts_) run_belt(simulation_->world(), *contact);
  if (marker_->GetPosition().x == 0) return;
  for (b2Fixture* fixture : {contact->GetFixtureA(), contact->GetFixtureB()}) {
    PieceBody* piece = piece_of(*fixture->GetBody());
    if (piece != nullptr && !piece->take_impact()) contact->SetEnabled(false);
  }
}

}  // namespace sandlot
