// Works out how pieces collide, with Box2D.
//
// That is floating point, so it stays outside the step. It only reads the simulation, and its
// results go in as a command like any other, so a replay needs no Box2D. It keeps nothing that it
// cannot make again from the pieces, so nothing of it is saved.
#pragma once

#include <memory>

#include "common/engine/simulation.hpp"

namespace sandlot {

class Mechanics {
 public:
  Mechanics();
  ~Mechanics();

  // Call it once in each tick, after the other commands. Returns nothing if the pieces would do the
  // right thing by themselves. It acts as if those in `left_alone` were not there.
  std::optional<Steer> steer(const Simulation& simulation,
                             const std::set<PieceId>& left_alone = {});
  // One tick of a simulation that is not a room's.
  void advance(Simulation& simulation);

 private:
  struct Scene;
  std::unique_ptr<Scene> scene_;  // only while there are pieces
  // After Box2D has failed, it is left out for so many ticks, and for twice as many the next time.
  int64_t ticks_to_wait_ = 0;
  int64_t next_wait_ticks_ = 1;
};

}  // namespace sandlot
