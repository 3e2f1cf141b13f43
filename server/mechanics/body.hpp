// One piece as Box2D sees it.
#pragma once

#include <map>

#include "server/mechanics/forces.hpp"
#include "server/mechanics/terrain.hpp"

namespace sandlot {

class PieceBody {
 public:
  PieceBody(b2World& world, b2Body* ground, const Simulation& simulation, const Piece& piece);
  ~PieceBody() { body_->GetWorld()->DestroyBody(body_); }
  PieceBody(const PieceBody&) = delete;
  PieceBody& operator=(const PieceBody&) = delete;

  b2Body& body() { return *body_; }
  // False if the piece has changed in a way that the body cannot follow.
  bool stands_for(const Piece& piece) const;
  // Wakes it if anything near it has changed, and applies what acts on it.
  void prepare(const Simulation& simulation, const Piece& piece, Terrain& terrain);
  // After Box2D's step: adds to `steer` whatever the reckoning would get wrong.
  void report(const Simulation& simulation, const Piece& piece, Steer& steer);
  void note_knock(b2Vec2 at, float speed);
  // Whether Box2D may stop it at the very moment of one more impact in this tick.
  bool take_impact();
  bool has_post() const { return !post_top_.empty(); }
  // Whether a contact with the ground at this point is with the top of the post that it is pinned
  // on.
  bool rocks_at(b2Vec2 at) const { return post_top_.contains(in_cells(at)); }

 private:
  void fit(const Simulation& simulation, const Piece& piece);
  void hold(const Simulation& simulation, PieceId id);
  void find_post(const Simulation& simulation, const Piece& piece);
  void lie_on(const Bed& bed);
  bool has_come_to_rest();
  PieceMotion motion() const;

  b2Body* body_;
  b2Body* ground_;
  std::shared_ptr<const std::vector<Point>> shape_;
  Mount mount_;
  int reach_ = 0;
  std::optional<int> cracking_speed_;

  std::shared_ptr<const std::vector<Index>> boxed_;  // the places that `box_` holds
  Rect box_;
  std::map<PlayerId, b2MouseJoint*> hands_;
  b2Joint* bed_ = nullptr;
  b2RevoluteJoint* pin_ = nullptr;
  Rect post_top_;
  float pinned_at_ = 0;    // the body's angle when its pin was made
  float motor_speed_ = 0;  // while it is switched on
  bool wet_ = false;
  bool was_awake_ = true;
  b2Vec2 velocity_before_{0, 0};
  Knock knock_;
  bool ragged_ = false;
  int impacts_left_ = 0;
  // It has stayed near this pose for so many ticks.
  b2Vec2 quiet_at_{0, 0};
  float quiet_angle_ = 0;
  int quiet_ticks_ = 0;
};

}  // namespace sandlot
