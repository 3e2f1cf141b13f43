#include "common/passes/solids/motors.hpp"

#include "common/state/marks.hpp"

namespace sandlot {

std::vector<Motor> motors_of(const World& world, const Pieces& pieces, const Joints& joints) {
  std::vector<Motor> motors;
  for (const Piece& piece : pieces.all()) {
    if (piece.mount > Mount::pin && world.layout().contains(piece.laid.origin))
      motors.push_back({piece.laid.origin, piece.mount == Mount::clockwise_motor, piece.reach()});
  }
  for (const auto& [id, kind, ends, length] : joints.all()) {
    if (is_motor(kind)) motors.push_back({ends[0], kind == JointKind::clockwise_motor, length, id});
  }
  return motors;
}

int way_of(const World& world, const Motor& motor) {
  const Cell hub = world.cell(motor.hub);
  const auto [setting, reversed] =
      hub.material == world.rules().named().motor ? MotorState::of(hub.state) : MotorState{};
  if (is_switched_off(world.rules().spec(hub.material), hub.state) || setting == MotorState::parked)
    return 0;
  return motor.clockwise != reversed ? 1 : -1;
}

}  // namespace sandlot
