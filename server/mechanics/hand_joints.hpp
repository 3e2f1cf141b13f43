// The hands that hold one piece, each as a spring from the cell that it took hold of.
#pragma once

#include <map>

#include "server/mechanics/forces.hpp"

namespace sandlot {

// Its joints are destroyed with the body.
class HandJoints {
 public:
  HandJoints(b2Body* ground, b2Body* body) : ground_(ground), body_(body) {}

  // Follows the grips on a piece, which has to carry `mass`. Returns whether any has let go.
  bool follow(const Simulation& simulation, PieceId id, float mass);
  bool empty() const { return joints_.empty(); }

 private:
  b2Body* ground_;
  b2Body* body_;
  std::map<PlayerId, b2MouseJoint*> joints_;
};

}  // namespace sandlot
