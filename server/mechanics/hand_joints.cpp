#include "server/mechanics/hand_joints.hpp"

namespace sandlot {

// One hand lifts so many cells of water, and friends can lift more.
constexpr float strength_of_a_hand = 60'000;

bool HandJoints::follow(const Simulation& simulation, PieceId id, float mass) {
  b2World& world = *body_->GetWorld();
  std::map<PlayerId, b2MouseJoint*> kept;
  for (const Grip& grip : simulation.pieces().grips()) {
    if (grip.piece != id) continue;
    b2MouseJoint*& joint = kept[grip.player] = std::exchange(joints_[grip.player], nullptr);
    if (joint == nullptr) {
      b2MouseJointDef hand;
      hand.bodyA = ground_;
      hand.bodyB = body_;
      hand.collideConnected = true;
      hand.target = body_->GetWorldPoint(in_metres(grip.held));
      hand.maxForce = std::min(8 * mass, strength_of_a_hand) * gravity_of(normal_gravity);
      b2LinearStiffness(hand.stiffness, hand.damping, 5, 1.2F, ground_, body_);
      joint = static_cast<b2MouseJoint*>(world.CreateJoint(&hand));
    }
    joint->SetTarget(in_metres(grip.hand));
  }
  bool has_let_go = false;
  for (const auto& [player, joint] : std::exchange(joints_, kept)) {
    if (joint == nullptr) continue;
    world.DestroyJoint(joint);
    has_let_go = true;
  }
  return has_let_go;
}

}  // namespace sandlot
