// A world, the brushes held down on it and whether it is paused: all that commands act on.
//
// The server, a client's confirmed world and its prediction are each a Stage, so all three run the
// very same code. A tick is its commands, in order, and then advance().
#pragma once

#include <functional>
#include <vector>

#include "common/protocol/messages.hpp"
#include "common/sim/stepper.hpp"

namespace sandlot {

class Stage {
 public:
  explicit Stage(World world, StepperKind kind = StepperKind::fast);

  World& world() { return world_; }
  const World& world() const { return world_; }
  // The tick that runs next. It counts on through a pause; the world's own tick does not.
  Tick tick() const { return tick_; }
  bool paused() const { return paused_; }
  bool steps_once() const { return step_once_; }
  const std::vector<Hand>& hands() const { return hands_; }
  const Hand* hand_of(PlayerId player) const;

  // Whether ticks would change nothing but their number.
  bool resting() const { return hands_.empty() && !step_once_ && (paused_ || world_.asleep()); }

  void apply(PlayerId player, const Command& command);
  // Pours from each held brush, steps unless paused, and goes on to the next tick.
  void advance(const std::function<void(PlayerId)>& before_pouring = {});
  // Goes on to `tick` at once. Only for a stage that is resting, or known to be.
  void skip_to(Tick tick);

  // Takes everything but the cells from a frame, or from another stage.
  void restore(Tick tick, Tick world_tick, bool paused, const std::vector<Hand>& hands);

  // The shortest command that does the same as `command` would now.
  Command abbreviated(PlayerId player, const Command& command) const;
  // The opposite: a Drag as the Stroke that it stands for, or as a Lift if no brush is down.
  Command spelt_out(PlayerId player, const Command& command) const;

 private:
  void draw(PlayerId player, const Stroke& stroke);
  void paint_line(Brush brush, Point from, Point to);

  World world_;
  Stepper stepper_;
  Tick tick_ = 0;
  bool paused_ = false;
  bool step_once_ = false;
  std::vector<Hand> hands_;  // in the order of their players
};

}  // namespace sandlot
