// Keeps a player's hand from pushing pieces into the cells that are closed to them.
//
// While they hold a piece, their fence is a wall to it and to every piece that it has come near. So
// are the pieces that lie partly behind the fence. Nothing else meets that wall, and a piece that
// is let go falls as freely as poured sand does.
#pragma once

#include "server/mechanics/body.hpp"

namespace sandlot {

class Barriers {
 public:
  explicit Barriers(b2World& world) : world_(world) {}

  // Call it in each tick, before the world's steps.
  void update(const Simulation& simulation, Bodies& bodies);
  // Call it after them. A hard shove squeezes a body some way into any wall, so if one has gone too
  // far into a barrier, it and those behind it are put back where they began the tick.
  void enforce();

 private:
  struct Barrier {
    std::vector<Rect> rects;
    b2Body* body = nullptr;
  };

  struct Start {
    b2Body* body;
    b2Transform pose;
    const Barrier* barrier;
  };

  void build(PlayerId player, std::vector<Rect> rects);

  b2World& world_;
  std::map<PlayerId, Barrier> barriers_;
  std::vector<Start> starts_;  // of the bodies that have a barrier to meet
};

}  // namespace sandlot
