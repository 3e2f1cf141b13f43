// The pin or the motor on which a piece turns, fixed to the world.
#pragma once

#include "server/mechanics/forces.hpp"

namespace sandlot {

inline constexpr float motor_radians_per_second = 1.5F;

// Its joint is destroyed with the body.
class Pin {
 public:
  // At the body's origin. `reach` is the piece's, in cells.
  Pin(b2Body& ground, b2Body& body, Mount mount, int reach);

  // Turns a motor the way that its hub says, or stops it.
  void drive(const World& world, const Piece& piece);
  // A plank that is pinned on a post would jam on the post's corners. So it takes no notice of
  // those, and is stopped by its pin instead.
  void find_post(const Simulation& simulation, const Piece& piece, int reach);
  // The cells round the top of that post, if there is one.
  Rect post_top() const { return post_top_; }

 private:
  b2RevoluteJoint* joint_;
  float pinned_at_;    // the body's angle when the pin was made
  float motor_speed_;  // while it is switched on
  Rect post_top_;
};

}  // namespace sandlot
