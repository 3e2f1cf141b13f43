// What happens when Box2D finds a piece touching something.
//
// After moving the bodies, a step looks for the moment of each impact, so that nothing fast passes
// through a wall. That search has no bound of its own. It can squeeze a ragged piece far out of a
// cleft, into thousands of new contacts, and take seconds over them. So it is rationed here.
#pragma once

#include "common/engine/simulation.hpp"
#include "server/mechanics/units.hpp"

namespace sandlot {

class Collisions final : public b2ContactListener {
 public:
  explicit Collisions(b2World& world);

  // Call it before each step of the world.
  void begin_step(const Simulation& simulation);
  // Call it after each: lifts any piece that has been pressed deep into another.
  void end_step();

 private:
  // Tells each piece how hard it has been hit.
  void BeginContact(b2Contact* contact) override;
  // Runs belts, and leaves out of the search for impacts any piece that has no more use for it.
  void PreSolve(b2Contact* contact, const b2Manifold* before) override;

  b2World& world_;
  const Simulation* simulation_ = nullptr;
  bool has_belts_ = false;
  // Box2D does not say how far a step has got. This has no shape and a steady speed, so it has
  // moved just when the search for impacts has begun.
  b2Body* marker_;
};

}  // namespace sandlot
