// The simulation's joints, as Box2D's.
#pragma once

#include "server/mechanics/body.hpp"

namespace sandlot {

class Linkage final : public b2DestructionListener {
 public:
  Linkage(b2World& world, b2Body* ground);

  // Call it in each tick, before the bodies are prepared. It wakes each assembly as a whole, and
  // tells each body what its assembly weighs.
  void update(const Simulation& simulation, Bodies& bodies);
  // After each of Box2D's steps.
  void measure_loads(float seconds);
  // After the last: adds the joints that are overloaded, and lets an assembly rest only as a whole.
  void report(Steer& steer);

 private:
  struct End {
    PieceBody* piece = nullptr;  // null for the ground
    b2Body* body = nullptr;
    b2Vec2 at{0, 0};
  };
  struct Link {
    b2Joint* joint = nullptr;
    JointKind kind = JointKind::rope;
    PieceId piece = 0;
    std::array<b2Vec2, 2> cells{};  // at its ends, each in its body's frame
    float load = 0;                 // in cells of water, smoothed over a few ticks
  };

  void SayGoodbye(b2Joint* joint) override;
  void SayGoodbye(b2Fixture* /*fixture*/) override {}
  b2Joint* make(const Joint& joint, const std::array<End, 2>& ends);
  static void adjust(const Simulation& simulation, const Joint& joint,
                     const std::array<End, 2>& ends, b2Joint& made);

  b2World& world_;
  b2Body* ground_;
  std::map<JointId, Link> links_;
  std::vector<std::vector<PieceBody*>> assemblies_;
};

}  // namespace sandlot
