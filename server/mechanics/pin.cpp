#include "server/mechanics/pin.hpp"

#include "common/passes/solids/motors.hpp"

namespace sandlot {
namespace {

// How far a see-saw tips either way, in radians, and how far over its post it may have been drawn.
constexpr float max_tilt = 0.6F;
constexpr int max_gap_over_post = 4;

}  // namespace

Pin::Pin(b2Body& ground, b2Body& body, Mount mount, int reach) : pinned_at_(body.GetAngle()) {
  b2RevoluteJointDef pin;
  pin.Initialize(&ground, &body, body.GetPosition());
  pin.collideConnected = true;
  pin.enableMotor = true;
  // A plain pin has only a little friction. A motor can lift the piece's own weight at its rim.
  const float rim_torque =
      body.GetMass() * gravity_of(normal_gravity) * static_cast<float>(reach) * metres_per_cell;
  pin.maxMotorTorque = rim_torque * (mount == Mount::pin ? 0.002F : 3);
  pin.motorSpeed = mount == Mount::pin ? 0
                                       : motor_radians_per_second *
                                             (mount == Mount::clockwise_motor ? 1.0F : -1.0F);
  joint_ = static_cast<b2RevoluteJoint*>(body.GetWorld()->CreateJoint(&pin));
  motor_speed_ = pin.motorSpeed;
}

void Pin::drive(const World& world, const Piece& piece) {
  if (motor_speed_ == 0 || !world.layout().contains(piece.laid.origin)) return;
  joint_->SetMotorSpeed(motor_speed_ * static_cast<float>(way_of(world, {piece.laid.origin})));
}

void Pin::find_post(const Simulation& simulation, const Piece& piece, int reach) {
  const World& world = simulation.world();
  const auto is_fixed = [&](Point p) {
    const Index at = world.layout().index(p);
    return world.rules().is_solid(world.material(at)) && !simulation.pieces().holds(at);
  };
  post_top_ = {};
  Point top = piece.laid.origin;
  for (int gap = 0; world.layout().contains(top) && !is_fixed(top) && gap <= max_gap_over_post;
       ++top.y)
    gap += simulation.pieces().holds(world.layout().index(top)) ? 0 : 1;
  const int most = reach / 2;
  if (world.layout().contains(top) && is_fixed(top) && top.y - piece.laid.origin.y <= most &&
      std::abs(joint_->GetBodyB()->GetAngle()) < 1.2F * max_tilt) {
    int left = top.x;
    int right = top.x + 1;
    while (left > 0 && right - left <= most && is_fixed({left - 1, top.y})) --left;
    while (right < world.size().width && right - left <= most && is_fixed({right, top.y})) ++right;
    // A post may be wider just under its top, and may stand in a notch of the plank.
    const int margin = 3 + (right - left + top.y - piece.laid.origin.y) / 2;
    if (right - left <= most) post_top_ = Rect{left, top.y, right, top.y + 1}.grown(margin);
  }
  joint_->SetLimits(-max_tilt - pinned_at_, max_tilt - pinned_at_);
  joint_->EnableLimit(!post_top_.empty());
}

}  // namespace sandlot
