#include "server/mechanics/riders.hpp"

#include "common/characters/collision.hpp"

namespace sandlot {
namespace {

// In cells of water.
constexpr float weight_of_a_character = 20;
constexpr float strength_of_a_character = 700;
// Friction takes about a third of it in each tick.
constexpr float pushing_speed = 0.65F * cell_speed;

PieceBody* body_at(const Simulation& simulation, Bodies& bodies, Point p) {
  const Layout& layout = simulation.world().layout();
  const Piece* piece = layout.contains(p) ? simulation.pieces().piece_at(layout.index(p)) : nullptr;
  const auto found = piece != nullptr ? bodies.find(piece->id) : bodies.end();
  return found != bodies.end() ? &found->second : nullptr;
}

// Up to the pushing speed, so that a light crate is not shot away.
void shove(b2Body& body, int way, float mass) {
  const auto sign = static_cast<float>(way);
  const float lag = pushing_speed - sign * body.GetLinearVelocity().x;
  const float force = std::clamp(lag * mass / seconds_per_tick, 0.0F,
                                 strength_of_a_character * gravity_of(normal_gravity));
  body.ApplyForceToCenter({sign * force, 0}, true);
}

}  // namespace

void push_with_characters(const Simulation& simulation, Bodies& bodies) {
  const Ground ground(simulation.world());
  for (const Character& character : simulation.characters().all()) {
    if (character.stance == Stance::out) continue;
    const std::optional<Point> footing = footing_of(character, ground);
    PieceBody* under = footing ? body_at(simulation, bodies, *footing) : nullptr;
    if (under != nullptr) {
      // A splinter would be driven through the ground by the whole of the weight.
      const float weight = std::min(weight_of_a_character, under->body().GetMass());
      under->body().ApplyForce({0, weight * gravity_of(simulation.climate().gravity)},
                               in_metres(character.feet()), !character.is_still);
    }
    if (character.way() == 0 || !footing) continue;
    // What is lower than its waist, it steps on to.
    for (const int ahead : {2, 3}) {
      PieceBody* pushed =
          body_at(simulation, bodies, character.feet() + Point{ahead * character.way(), -4});
      if (pushed == nullptr || pushed == under) continue;
      shove(pushed->body(), character.way(), pushed->assembly_mass());
      break;
    }
  }
}

}  // namespace sandlot
