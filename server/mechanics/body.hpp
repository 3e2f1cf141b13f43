// One piece as Box2D sees it.
#pragma once

#include <map>

#include "server/mechanics/hand_joints.hpp"
#include "server/mechanics/pin.hpp"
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
  // Wakes it if anything near it has changed.
  void notice_surroundings(const Simulation& simulation, const Piece& piece);
  // Applies what acts on it.
  void prepare(const Simulation& simulation, const Piece& piece, Terrain& terrain);
  // After Box2D's step: counts how long it has been still. One that is joined to nothing rests
  // then.
  void note_stillness();
  bool is_quiet() const;
  void put_to_rest();
  // After that: adds to `steer` whatever the reckoning would get wrong.
  void report(const Simulation& simulation, const Piece& piece, Steer& steer);
  void note_knock(b2Vec2 at, float speed);
  // Whether Box2D may stop it at the very moment of one more impact in this tick.
  bool take_impact();
  // Whether it takes no notice of a contact with another body at this point: with the top of the
  // post that it is pinned on, with what it turns on, or with what it is breaking.
  bool ignores(const b2Body& other, b2Vec2 at) const;
  bool may_ignore_contacts() const;

  Rect box() const { return box_; }
  // The numbers of the cells on its outline.
  const std::vector<int>& rim() const { return rim_; }
  int reach() const { return reach_; }
  bool is_round() const { return disc_radius_ > 0; }
  // The exact middle of a disc, if `at` is near that.
  b2Vec2 axle_near(b2Vec2 at) const;
  float iron_mass() const { return iron_mass_; }
  float rim_speed() const;
  // In cells of water at cells a tick.
  float energy() const;

  // The number is -1 for a piece that is joined to nothing.
  void join_assembly(int number, float mass) {
    assembly_ = number;
    assembly_mass_ = mass;
  }
  float assembly_mass() const { return assembly_mass_; }
  bool is_joined_to(const PieceBody& other) const {
    return assembly_ >= 0 && assembly_ == other.assembly_;
  }

  // Adds so much energy to its motion that way.
  void kick(b2Vec2 way, float energy);

  // Each of these lasts for one tick.
  // It passes through whatever is in `cells`, and keeps a share of its speed.
  void break_through(Rect cells, float kept);
  // Brings it up to a velocity without turning it, as far as a force of `most` can.
  void push(b2Vec2 velocity, float most);
  void propel(b2Vec2 force, float torque);

 private:
  void fit(const Simulation& simulation, const Piece& piece);
  void weigh(const Simulation& simulation, const Piece& piece);
  void brace();
  void lie_on(const Bed& bed);
  PieceMotion motion() const;

  b2Body* body_;
  b2Body* ground_;
  std::shared_ptr<const std::vector<Point>> shape_;
  Mount mount_;
  int reach_ = 0;
  std::optional<int> cracking_speed_;
  float disc_radius_ = 0;  // unless it is no disc
  b2Vec2 disc_middle_{0, 0};
  b2MassData own_mass_{};
  b2MassData loaded_mass_{};  // with its cargo
  float bracing_ = 1;         // how many times that Box2D takes it for
  float iron_mass_ = 0;
  std::vector<int> rim_;
  std::vector<Point> cavity_;
  float cargo_mass_ = 0;
  int assembly_ = -1;
  float assembly_mass_ = 0;
  Rect breaking_;
  float push_force_ = 0;
  float degrees_inside_ = 0;  // of the air under it, above the room's

  std::shared_ptr<const std::vector<Index>> boxed_;  // the places that `box_` holds
  Rect box_;
  HandJoints hands_;
  b2Joint* bed_ = nullptr;
  std::optional<Pin> pin_;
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

using Bodies = std::map<PieceId, PieceBody>;

}  // namespace sandlot
